"""
Runs every program together through seeded steps, and checks each against a model.

SEED=N repeats one run. MINUTES=N draws fresh seeds for that long.
"""

import contextlib
import os
import random
import signal
import time
import traceback

from harness import Case, check_each
from system.actions import ACTIONS, change_the_receiver, stop_joining
from system.cabinets import CABINETS
from system.checks import CHECKS
from system.programs import System

FIXED_SEEDS = range(6)
STEPS = 8


def settle(system):
    system.recover()
    for check in CHECKS:
        check(system)
    system.troubled = False
    system.note("-- checked")


def walk(system, draws):
    settle(system)
    for _ in range(STEPS):
        change_the_receiver(system, draws)
        stop_joining(system)
        for action in draws.choices(list(ACTIONS), list(ACTIONS.values()), k=draws.randint(1, 3)):
            action(system, draws)
        settle(system)
    # A sanitizer reports leaks at a clean exit.
    for name in ["simon-web", "simon-mqtt", "simond"]:
        system.end(name, signal.SIGTERM)


class WholeSystem(Case):
    def run_seed(self, seed):
        cabinet = CABINETS[seed % len(CABINETS)]
        with contextlib.ExitStack() as cleanup:
            system = System(self.folder(), cabinet, cleanup)
            try:
                walk(system, random.Random(seed))
            except Exception:
                self.fail("\n".join([f"the {cabinet.name} failed after these steps:", *system.steps,
                                     system.logs(), traceback.format_exc(),
                                     f"To repeat it: SEED={seed} ./dev system"]))

    def test_every_program_agrees_with_the_model(self):
        if "SEED" in os.environ:
            return self.run_seed(int(os.environ["SEED"]))
        if "MINUTES" not in os.environ:
            return check_each(self.run_seed, [(seed,) for seed in FIXED_SEEDS])
        end = time.monotonic() + 60 * float(os.environ["MINUTES"])
        while time.monotonic() < end:
            first = random.randrange(10**9)
            seeds = range(first, first + len(CABINETS))
            print("seeds", *seeds, flush=True)
            check_each(self.run_seed, [(seed,) for seed in seeds])
            self.doCleanups()
