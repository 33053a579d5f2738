"""
What each command does, as the manual says. A rule returns the new state, or None if the command is
ignored. Where that depends on timing, it returns a list of both.
"""

from typing import NamedTuple

from system.cabinets import Cabinet


class State(NamedTuple):
    cabinet: Cabinet
    playing: bool = False
    ending: bool = False  # the lights and tune that end a game may still be running
    won: bool = False
    enabled: bool = True
    credits: int = 0  # with the price of a game in progress, which is charged at its end
    socket_coins: int = 0
    player_wins: int = 0
    restores: int = 0
    last_win: int = 0  # the model's own number for it
    last_backup: int = 0

    @property
    def latched(self):
        return self.won and self.cabinet.latches

    @property
    def reserved(self):
        return self.cabinet.price * self.playing

    def status(self):
        """The fields that every status and event must have."""
        return {"won": self.won, "latched": self.latched, "enabled": self.enabled,
                "credits": self.credits - self.reserved}

    def totals(self):
        """The fields that `stats`, the stored records and a backup must have."""
        return {"socket_coins": self.socket_coins, "restores": self.restores}


def charge(state):
    return state._replace(playing=False, ending=True, credits=state.credits - state.reserved)


def refund(state):
    return state._replace(playing=False)


def coin(state):
    return state._replace(socket_coins=state.socket_coins + 1,
                          credits=state.credits + bool(state.cabinet.price))


def start(state):
    if state.playing or state.latched or not state.enabled or state.credits < state.cabinet.price:
        return None
    started = state._replace(playing=True, ending=False, won=False)
    return [started, None] if state.ending else started


def solve(state):
    return charge(state)._replace(won=True)


def right_pad(state):
    return solve(state)._replace(player_wins=state.player_wins + 1) if state.playing else None


def restore(number, credits, socket_coins):
    """Returns the rule for one request to restore. A second try of it changes nothing."""
    def rule(state):
        return state if state.last_backup == number else state._replace(
            last_backup=number, restores=state.restores + 1, player_wins=0,
            credits=max(credits, state.reserved), socket_coins=socket_coins)
    return rule


COMMANDS = {
    "coin": coin,
    "credits 5": lambda state: state._replace(credits=5 + state.reserved),
    "start": start,
    "tap 1": right_pad,
    "tap 2": lambda state: charge(state) if state.playing else None,
    "interrupt": lambda state: refund(state) if state.playing else None,
    "solve": solve,
    "reset": lambda state: charge(state)._replace(ending=False, won=False, enabled=True),
    "enable": lambda state: state._replace(enabled=True),
    "disable": lambda state: refund(state)._replace(enabled=False),
}
