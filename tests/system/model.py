"""Every state that the cabinet may be in. Timing and kills add states; its answers remove them."""

import enum

from system.rules import State, refund


class Outcome(enum.Enum):
    """What the sender of a command was told."""
    DONE = enum.auto()
    IGNORED = enum.auto()
    NOT_DONE = enum.auto()
    UNKNOWN = enum.auto()


def results(rule, state):
    result = rule(state)
    return result if isinstance(result, list) else [result]


class Model:
    def __init__(self, cabinet):
        self.states = {State(cabinet)}
        self.on_disk = set(self.states)  # what a kill may leave
        self.wins = 0

    @property
    def state(self):
        """After a check, the states differ only in fields that no program shows."""
        return next(iter(self.states))

    def keep(self, states, claim):
        assert states, f"{claim}, but the model allows only {self.states}"
        self.states = states
        self.on_disk |= states

    def narrow(self, test, claim):
        self.keep(set(filter(test, self.states)), claim)

    def apply(self, rule, outcome):
        states, number = set(), self.wins + 1
        for old, new in ((old, new) for old in self.states for new in results(rule, old)):
            if new and outcome in (Outcome.DONE, Outcome.UNKNOWN):
                if new.won and not old.won:
                    new, self.wins = new._replace(last_win=number), number
                states.add(new)
            if outcome in (Outcome.NOT_DONE, Outcome.UNKNOWN) or (
                    outcome is Outcome.IGNORED and not new):
                states.add(old)
        self.keep(states, f"the reply means {outcome.name}")

    def saved(self):
        self.on_disk = set(self.states)

    def restart(self):
        """Whatever has not been saved may be lost. A game in progress is refunded."""
        self.states = set(map(refund, self.on_disk))
        self.saved()

    def standing_wins(self):
        return {state.last_win for state in self.states if state.won}
