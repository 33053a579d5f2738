"""Power cuts while simon-desk is writing to a FAT partition."""

import json
import re
import subprocess
import threading

from machine import INIT, lines_of, output

REPORTS = {"simon-status.txt": rb"(?s)Simon cabinet .*\nNETWORK.*\n",
           "simon-days.csv": rb"date,.*\n(\d{4}-\d\d-\d\d(,[^,]*){12}\r\n){61}",
           "simon-periods.csv": rb"cabinet,.*\n([^,]*,){11}\d+\r\n",
           "simon-backup.json": rb'(?s)\{"format".*\n\]\}\n'}
# What fsck may find. Each only wastes space, and the next boot's check clears it.
HARMLESS = re.compile(r"fsck.fat |Dirty bit is set| *Automatically removing dirty bit|"
                      r"FATs differ but appear to be intact| *Using first FAT|Reclaimed \d+ unused|"
                      r"Free cluster summary| *Auto-correcting|Leaving filesystem unchanged|"
                      r"There are differences between boot sector|This is mostly harmless|"
                      r" *65:01/00$| *Not automatically fixing|\S+: \d+ files|$")


class BootCuts:
    def __init__(self, machine, dice):
        self.machine, self.dice, self.card = machine, dice, machine.folder / "card"
        self.owners = {"simon.ini": b"[audio]\r\ndevice = none\r\n",
                       "kernel8.img": dice.randbytes(1 << 20)}
        self.card.unlink()
        output("/sbin/mkfs.vfat", "-CF32", "-s1", self.card, 40 << 10)
        for name, content in self.owners.items():
            self.write(name, content)
        (machine.share / "main").write_text("exec sh /mnt/source/tests/vm/guest/busy-desk\n")
        (machine.share / "days.jsonl").write_text("".join(json.dumps(
            {"version": 1, "date": f"{1900 + day}-01-01", "clock_set": True, "games": {},
             "id": day + 1, "coins": 1}) + "\n" for day in range(60)))
        self.live_and_die()

    def write(self, name, content):
        subprocess.run(["mcopy", "-oi", self.card, "-", f"::{name}"], input=content, check=True)

    def read(self, name):
        return subprocess.run(["mtype", "-i", self.card, f"::{name}"], capture_output=True).stdout

    def live_and_die(self):
        rounds = 0
        with self.machine.start(kernel_line=INIT, card_options=",throttling.iops-write=15") as qemu:
            for line in lines_of(qemu, 120):
                rounds += line == "round"
                if line == "round" and rounds == 2:
                    threading.Timer(self.dice.uniform(0, 2), qemu.kill).start()
        assert rounds >= 2, "the guest wrote nothing"

    def cut(self):
        """Returns what is wrong, and whether the cut fell in the middle of a write."""
        self.live_and_die()
        check = subprocess.run(["/sbin/fsck.vfat", "-n", self.card], capture_output=True, text=True)
        wrong = [line for line in check.stdout.splitlines() if not HARMLESS.match(line)]
        wrong += [name for name, content in self.owners.items() if self.read(name) != content]
        wrong += [name for name, whole in REPORTS.items()
                  if not re.fullmatch(whole, self.read(name))]
        mid_write = "Reclaimed" in check.stdout or bool(self.read("SIMON.TMP"))
        # The owner edits the config on a computer, which takes any cluster that is marked free.
        self.owners["simon.ini"] += b"; edited\r\n"
        self.write("simon.ini", self.owners["simon.ini"])
        if self.dice.random() < 0.5:
            subprocess.run(["/sbin/fsck.vfat", "-a", self.card], capture_output=True)
            subprocess.run(["mdel", "-i", self.card, "::FSCK*"], capture_output=True)
        return wrong, mid_write
