"""Power cuts while simond is writing its history: an import, a day, a restore or an undo."""

import json
import threading
import time

from machine import INIT, lines_of

IMPORTED_DAYS, OTHERS_DAYS = 20, 10


def days(first_id, count, **counts):
    return [{"version": 1, "date": f"{1980 + number}-01-01", "clock_set": True, "games": {},
             "id": first_id + number, **counts} for number in range(count)]


def state_of(line):
    """Returns the free credits, and whether the books and the days agree and are whole."""
    backup = json.loads(line)
    books, restores = backup["records"]["books"], backup["records"]["restores"]

    def total(name):
        return sum(day.get(name, 0) for day in backup["days"])
    return books["given"], (total("free_credits") == books["given"]
                            and total("hints") == IMPORTED_DAYS
                            and total("coins") == books["coins"] == OTHERS_DAYS * restores)


class HistoryCuts:
    def __init__(self, machine, dice):
        self.machine, self.dice = machine, dice
        records = {"version": 1, "origin": 7, "games": {}, "buttons": {}, "coins": OTHERS_DAYS,
                   "lifetime_coins": OTHERS_DAYS, "credits": 0, "latched": False}
        (machine.share / "other.json").write_text(json.dumps(
            {"format": "simon-backup", "version": 1, "records": records,
             "days": days(1000, OTHERS_DAYS, coins=1)}))
        (machine.share / "days.jsonl").write_text(
            "".join(json.dumps(day) + "\n" for day in days(1, IMPORTED_DAYS, hints=1)))
        (machine.share / "main").write_text("exec sh /mnt/source/tests/vm/guest/busy-history\n")
        _, self.states = self.live_and_die()

    def kill_in_a_write(self, qemu):
        card, writes = self.machine.folder / "card", self.dice.randint(1, 90)
        written, give_up = card.stat().st_mtime_ns, time.monotonic() + 20
        while writes and time.monotonic() < give_up:
            time.sleep(0.002)
            before, written = written, card.stat().st_mtime_ns
            writes -= written != before
        qemu.kill()

    def live_and_die(self):
        """Returns the files found at boot, and the state at each start of simond."""
        files, states, said = "", [], []
        slow = ",throttling.iops-write=100"
        with self.machine.start(kernel_line=INIT, card_options=slow) as qemu:
            for line in lines_of(qemu, 120):
                said.append(line)
                if line.startswith("files:"):
                    files = line
                elif line.startswith("{") and line.endswith("]}"):
                    states.append(state_of(line))
                    if len(states) == 1:
                        threading.Thread(target=self.kill_in_a_write, args=[qemu]).start()
        assert states, f"the guest did not start; it said {said[-40:]}"
        return files, states

    def cut(self):
        """Returns what is wrong, and whether the cut left an unfinished write on the disk."""
        given = self.states[-1][0]
        files, self.states = self.live_and_die()
        good = (".bad" not in files and all(whole for _, whole in self.states)
                and self.states[0][0] - given in (0, 1))
        return [] if good else [files, given, self.states], "mid-write" in files
