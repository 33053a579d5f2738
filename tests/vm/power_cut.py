"""Kills the VM while the records are being written, and checks what the next boot finds."""

import argparse
import json
import random
import sys
import threading
import time

from machine import Machine, lines_of, output

GRACE = 2
INIT = 'init=/bin/sh -- -c "mount -t 9p -o trans=virtio share /mnt && exec sh /mnt/main"'


def state_of(line):
    stats = json.loads(line)
    return stats["socket_coins"], stats["games"]["classic"]["plays"], int(stats["latched"])


def live_and_die(machine, dice):
    """Returns the files found at boot, and (age at the cut, state) for each state reported."""
    # So slow a disk is in the middle of a write most of the time.
    slow = ",throttling.iops-write=20"
    files, history, cut_at = "", [], None
    with machine.start(kernel_line=INIT, card_options=slow) as qemu:
        for line in lines_of(qemu, 120):
            if line.startswith("files:"):
                files = line
            elif line.startswith("{") and line.endswith("}}}"):
                history.append((time.monotonic(), state_of(line)))
            if len(history) == 3 and not cut_at:
                life = dice.uniform(GRACE, GRACE + 2)
                cut_at = time.monotonic() + life
                threading.Timer(life, qemu.kill).start()
    assert cut_at, "the guest did not play"
    return files, [(cut_at - when, state) for when, state in history]


def may_survive(history, found):
    """Any state from the last that is too old to lose, up to one that had not been reported."""
    oldest = max(at for at, (age, _) in enumerate(history) if age > GRACE or at == 0)
    coins, plays, latch = history[-1][1]
    unreported = [(coins + 1, plays, latch), (coins, plays, 0), (coins, plays + 1, 1)]
    return found in [state for _, state in history[oldest:]] + unreported


def main():
    parser = argparse.ArgumentParser(prog="./dev power-cut", description=__doc__)
    parser.add_argument("cuts", nargs="?", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice, failed, mid_write = random.Random(arguments.seed), 0, 0
    with Machine("trixie") as machine:
        machine.load("exec sh /mnt/source/tests/vm/guest/busy-cabinet")
        output("dpkg-deb", "-x", *machine.share.glob("*.deb"), machine.share)
        _, before = live_and_die(machine, dice)
        for cut in range(1, arguments.cuts + 1):
            files, history = live_and_die(machine, dice)
            found = history[0][1]
            good = ".bad" not in files and may_survive(before, found)
            failed, mid_write = failed + (not good), mid_write + ("mid-write" in files)
            print(f"{'ok  ' if good else 'FAIL'} cut {cut}: coins, plays, latch {found} of "
                  f"{before[-1][1]}; {files}", flush=True)
            before = history
    print(f"{mid_write} cuts fell in the middle of a save")
    print(f"{arguments.cuts - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
