"""The cabinets that the system test runs. A new cabinet is one row."""

from typing import NamedTuple

# Each round is one press. In classic and code, pad 1 is right and pad 2 is wrong. Nothing ends a
# game by itself, so the model needs no clock. Span and elimination are paid, since Start would
# restart a free one.
COMMON = """
[cabinet]
games = {cabinet.game}
pads = 2
coins_per_game = {cabinet.price}
pad_starts = no
abandon = off
attract = off
[outputs]
win_hold = {cabinet.win_hold}
latch = {latch}
[audio]
device = none
[classic]
sequence = 1
speed_up_at = none
note_length = 10ms
lives = 1
timeout = off
restart = no
lengths = {lengths}
resume = {resume}
[code]
stage1 = 1
stage2 = 1
resume = {resume}
[span]
first_length = 1
last_length = 1
tries = 1
[elimination]
steps = 1
timeout = off
join = 60s
[preset dear]
cabinet.coins_per_game = {dear_price}
classic.note_length = 12ms
[web]
listen = 127.0.0.1:{web_port}
secret = {secret}
admin_secret = {admin_secret}
links = yes
on_won = http://127.0.0.1:{receiver_port}/won
[mqtt]
broker = 127.0.0.1:{broker_port}
name = cabinet
commands = yes
"""


class Cabinet(NamedTuple):
    name: str
    price: int
    win_hold: str = "100ms"
    latch: bool = False
    game: str = "classic"
    rounds: int = 1
    resumes: bool = False

    @property
    def holds_output(self):
        return self.win_hold == "until-reset"

    @property
    def latches(self):
        return self.latch or self.holds_output

    def config(self, **values):
        return COMMON.format(cabinet=self, dear_price=2 * self.price,
                             lengths=", ".join("1" * self.rounds),
                             latch="yes" if self.latch else "no",
                             resume="yes" if self.resumes else "no", **values)


CABINETS = [
    Cabinet("room", price=0, win_hold="until-reset", rounds=2, resumes=True),
    Cabinet("arcade", price=2),
    Cabinet("exhibit", price=0),
    Cabinet("code lock", price=0, latch=True, game="code", rounds=2, resumes=True),
    Cabinet("span cabinet", price=1, game="span"),
    Cabinet("party cabinet", price=1, game="elimination"),
]
