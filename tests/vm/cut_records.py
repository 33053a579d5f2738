"""Power cuts while simond is saving its records."""

import json
import threading
import time

from machine import INIT, lines_of

GRACE = 2


def state_of(line):
    """Also whether the daily history has as many plays as the totals."""
    backup = json.loads(line)
    records = backup["records"]
    plays = records["games"]["classic"]["plays"]
    daily = sum(day["games"].get("classic", {}).get("plays", 0) for day in backup["days"])
    return records["books"]["socket_coins"], plays, int(records["latched"]), daily == plays


def may_survive(history, found):
    """Any state from the last that is too old to lose, up to one that had not been reported."""
    oldest = max(at for at, (age, _) in enumerate(history) if age > GRACE or at == 0)
    coins, plays, latch, _ = history[-1][1]
    unreported = [(coins + 1, plays, latch, True), (coins, plays, 0, True),
                  (coins, plays + 1, 1, True)]
    return found[-1] and found in [state for _, state in history[oldest:]] + unreported


class RecordCuts:
    def __init__(self, machine, dice):
        self.machine, self.dice = machine, dice
        (machine.share / "main").write_text("exec sh /mnt/source/tests/vm/guest/busy-cabinet\n")
        _, self.history = self.live_and_die()

    def kill_in_a_save(self, qemu):
        """The disk is idle most of the time, so the cut waits for a random number of writes."""
        card, writes = self.machine.folder / "card", self.dice.randint(1, 8)
        time.sleep(self.dice.uniform(GRACE, GRACE + 1))
        written, give_up = card.stat().st_mtime_ns, time.monotonic() + GRACE
        while writes and time.monotonic() < give_up:
            time.sleep(0.002)
            before, written = written, card.stat().st_mtime_ns
            writes -= written != before
        self.cut_at = time.monotonic()
        qemu.kill()

    def live_and_die(self):
        """Returns the files found at boot, and (age at the cut, state) for each state reported."""
        # So slow a disk leaves time to cut between two writes of one save.
        slow = ",throttling.iops-write=20"
        files, history, said, self.cut_at = "", [], [], None
        with self.machine.start(kernel_line=INIT, card_options=slow) as qemu:
            for line in lines_of(qemu, 120):
                said.append(line)
                if line.startswith("files:"):
                    files = line
                elif line.startswith("{") and line.endswith("]}"):
                    history.append((time.monotonic(), state_of(line)))
                    if len(history) == 3:
                        threading.Thread(target=self.kill_in_a_save, args=[qemu]).start()
        assert self.cut_at, f"the guest did not play; it said {said[-40:]}"
        return files, [(self.cut_at - when, state) for when, state in history]

    def cut(self):
        """Returns what is wrong, and whether the cut left an unfinished write on the disk."""
        before = self.history
        files, self.history = self.live_and_die()
        found = self.history[0][1]
        good = ".bad" not in files and may_survive(before, found)
        return [] if good else [files, found, before[-1][1]], "mid-write" in files
