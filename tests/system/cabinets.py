"""The cabinets that the system test runs. A new cabinet is one row."""

from typing import NamedTuple

# Pad 1 wins and pad 2 loses. Nothing ends a game by itself, so the model needs no clock.
COMMON = """
[cabinet]
coins_per_game = {cabinet.price}
pad_starts = no
abandon = off
attract = off
[outputs]
win_hold = {cabinet.win_hold}
[audio]
device = none
[classic]
sequence = 1
speed_up_at = none
note_length = 10ms
lives = 1
timeout = off
restart = no
[web]
listen = 127.0.0.1:{web_port}
secret = {secret}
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
    win_hold: str

    @property
    def latches(self):
        return self.win_hold == "until-reset"

    def config(self, **values):
        return COMMON.format(cabinet=self, **values)


CABINETS = [
    Cabinet("room", price=0, win_hold="until-reset"),
    Cabinet("arcade", price=2, win_hold="100ms"),
    Cabinet("exhibit", price=0, win_hold="100ms"),
]
