"""
What each command does, as the manual says. A rule returns the new state, or None if the command is
ignored. Where that depends on timing, it returns a list of both.
"""

from typing import NamedTuple

from system.cabinets import Cabinet


class State(NamedTuple):
    cabinet: Cabinet
    playing: bool = False
    completed: int = 0  # rounds; between games, those that the next game resumes after
    joined: frozenset = frozenset()  # the pads, in elimination
    ending: bool = False  # the lights and tune that end a game may still be running
    won: bool = False
    enabled: bool = True
    credits: int = 0  # with the price of a game in progress, which is charged at its end
    preset: str = "normal"
    paid: int = 0  # the price of the game in progress
    spent: int = 0
    socket_coins: int = 0
    player_wins: int = 0
    restores: int = 0
    paid_games: int = 0
    refunds: int = 0
    period: int = 1
    last_win: int = 0  # the model's own number for it
    last_backup: int = 0
    brought: tuple = ()  # the credits and socket coins of each restore that can be undone

    @property
    def latched(self):
        return self.won and self.cabinet.latches

    @property
    def holds_output(self):
        return self.won and self.cabinet.holds_output

    @property
    def round(self):
        """The round that is being played, or would be next. It is 0 while players join."""
        joining = self.playing and self.cabinet.game == "elimination" and len(self.joined) < 2
        return 0 if joining else self.completed + 1

    @property
    def price(self):
        return self.cabinet.price * (2 if self.preset == "dear" else 1)

    @property
    def reserved(self):
        return self.paid * self.playing

    def status(self):
        """The fields that every status and event must have."""
        return {"won": self.won, "latched": self.latched, "enabled": self.enabled,
                "credits": self.credits - self.reserved, "preset": self.preset,
                "coins_per_game": self.price}

    def totals(self):
        """The fields that `stats` must have."""
        return {"socket_coins": self.socket_coins, "restores": self.restores}

    def books(self):
        return {"paid_games": self.paid_games, "refunds": self.refunds, "spent": self.spent}


def charge(state):
    return state._replace(playing=False, ending=True, completed=0, joined=frozenset(),
                          credits=state.credits - state.reserved, paid=0,
                          spent=state.spent + state.reserved,
                          paid_games=state.paid_games + bool(state.reserved))


def refund(state):
    return state._replace(playing=False, completed=state.completed * state.cabinet.resumes,
                          paid=0, joined=frozenset(), refunds=state.refunds + bool(state.reserved))


def coin(state):
    return state._replace(socket_coins=state.socket_coins + 1,
                          credits=state.credits + bool(state.cabinet.price))


def start(state):
    if state.playing or state.latched or not state.enabled or state.credits < state.price:
        return None
    started = state._replace(playing=True, ending=False, won=False, paid=state.price)
    return [started, None] if state.ending else started


def solve(state):
    return charge(state)._replace(won=True)


def complete_round(state, by_player):
    if state.round < state.cabinet.rounds:
        return state._replace(completed=state.round)
    return solve(state)._replace(player_wins=state.player_wins + by_player)


def skip(state):
    if state.cabinet.game == "code" and not state.playing and state.enabled and not state.won:
        state = state._replace(playing=True, ending=False)
    if not state.playing or state.cabinet.game not in ("classic", "code"):
        return None
    return complete_round(state, by_player=False)


def tap(state, pad):
    game = state.cabinet.game
    if not state.playing:
        return None
    if not state.round:
        return state._replace(joined=state.joined | {pad})
    # Right or wrong, the press leaves a winner, and that win opens no lock.
    if game == "elimination":
        return charge(state)._replace(player_wins=state.player_wins + 1)
    right = complete_round(state, by_player=True)
    wrong = state if game == "code" else charge(state)
    if game == "span":
        return [right, wrong]
    return right if pad == 1 else wrong


def choose(state, preset):
    """A code lock with nothing entered begins again under the new preset."""
    is_untouched = state.cabinet.game == "code" and not state.completed and preset != state.preset
    return (refund(state) if is_untouched else state)._replace(preset=preset)


def restore(number, credits, socket_coins):
    """Returns the rule for one request to restore. A second try of it changes nothing."""
    def rule(state):
        return state if state.last_backup == number else state._replace(
            last_backup=number, restores=state.restores + 1, credits=state.credits + credits,
            socket_coins=state.socket_coins + socket_coins,
            brought=(*state.brought[-7:], (credits, socket_coins)))
    return rule


def undo(state):
    if not state.brought:
        return None
    credits, socket_coins = state.brought[-1]
    return state._replace(restores=state.restores - 1, brought=state.brought[:-1],
                          credits=max(state.credits - credits, state.reserved),
                          socket_coins=state.socket_coins - socket_coins)


COMMANDS = {
    "coin": coin,
    "credits 5": lambda state: state._replace(credits=5 + state.reserved),
    "preset dear": lambda state: choose(state, "dear"),
    "preset normal": lambda state: choose(state, "normal"),
    "start": start,
    "tap 1": lambda state: tap(state, 1),
    "tap 2": lambda state: tap(state, 2),
    "skip": skip,
    "collect": lambda state: state._replace(period=state.period + 1),
    "interrupt": lambda state: refund(state) if state.playing else None,
    "solve": solve,
    "reset": lambda state: charge(state)._replace(ending=False, won=False, enabled=True),
    "enable": lambda state: state._replace(enabled=True),
    "disable": lambda state: refund(state)._replace(enabled=False),
}
