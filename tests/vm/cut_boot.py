"""Power cuts while simon-desk and simon-admin are writing to a FAT partition."""

import hashlib
import json
import re
import subprocess
import threading

from machine import INIT, TOP, lines_of, output

CONFIG = b"[audio]\r\ndevice = none\r\n[web]\r\nadmin_secret = only-ours\r\n"
REPORTS = {"simon-status.txt": rb"(?s)Simon cabinet .*\nNETWORK.*\n",
           "simon-days.csv": rb"date,.*\n(\d{4}-\d\d-\d\d(,[^,]*){16}\r\n){61}",
           "simon-periods.csv": rb"cabinet,.*\n([^,]*,){13}[^,]*\r\n",
           "simon-backup.json": rb'(?s)\{"format".*\n\]\}\n'}
# What fsck may find. Each only wastes space, and the next boot's check clears it.
HARMLESS = re.compile(r"fsck.fat |Dirty bit is set| *Automatically removing dirty bit|"
                      r"FATs differ but appear to be intact| *Using first FAT|Reclaimed \d+ unused|"
                      r"Free cluster summary| *Auto-correcting|Leaving filesystem unchanged|"
                      r"There are differences between boot sector|This is mostly harmless|"
                      r'Orphaned long file name part "[^"]*"$| *Auto-deleting|'
                      r" *65:01/00$| *Not automatically fixing|\S+: \d+ files|$")


def revision(content):
    """As config_revision() works it out."""
    value = 14695981039346656037
    for byte in content:
        value = (value ^ byte) * 1099511628211 % 2 ** 64
    return (value ^ value >> 52) % 2 ** 52


class BootCuts:
    def __init__(self, machine, dice):
        self.machine, self.dice, self.card = machine, dice, machine.folder / "card"
        self.owners = {"notes.txt": b"", "kernel8.img": dice.randbytes(1 << 20)}
        configs = [CONFIG + b"; turn %d\r\n" % turn * (50 + 100 * turn) for turn in range(2)]
        sounds = [dice.randbytes(20000 + turn) for turn in range(2)]
        self.either = {"simon.ini": configs, "simon-previous.ini": configs,
                       "A long name.wav": [*sounds, b""]}
        (machine.share / "revisions").mkdir(exist_ok=True)
        for turn, config in enumerate(configs):
            (machine.share / f"{turn}.ini").write_bytes(config)
            (machine.share / f"{turn}.wav").write_bytes(sounds[turn])
            (machine.share / "revisions" / hashlib.md5(config).hexdigest()).write_text(
                str(revision(config)))
        self.card.unlink()
        output("/sbin/mkfs.vfat", "-CF32", "-s1", self.card, 40 << 10)
        for name, content in self.owners.items():
            self.write(name, content)
        for name, contents in self.either.items():
            self.write(name, contents[0])
        output("bash", "-ec", '. image/lib.sh; reserve_entries "$0"', self.card, cwd=TOP)
        self.root = self.root_clusters()
        (machine.share / "main").write_text("exec sh /mnt/source/tests/vm/guest/busy-desk\n")
        (machine.share / "days.jsonl").write_text("".join(json.dumps(
            {"version": 1, "date": f"{1900 + day}-01-01", "clock_set": True, "games": {},
             "id": day + 1, "coins": 1}) + "\n" for day in range(60)))
        self.live_and_die()

    def write(self, name, content):
        subprocess.run(["mcopy", "-oi", self.card, "-", f"::{name}"], input=content, check=True)

    def read(self, name):
        return subprocess.run(["mtype", "-i", self.card, f"::{name}"], capture_output=True).stdout

    def root_clusters(self):
        return subprocess.run(["mshowfat", "-i", self.card, "::/"], capture_output=True).stdout

    def live_and_die(self):
        rounds, said = 0, []
        with self.machine.start(kernel_line=INIT, card_options=",throttling.iops-write=15") as qemu:
            for line in lines_of(qemu, 120):
                assert not line.startswith("refused"), line
                said.append(line)
                rounds += line == "round"
                if line == "round" and rounds == 2:
                    threading.Timer(self.dice.uniform(0, 2), qemu.kill).start()
        assert rounds >= 2, f"the guest wrote nothing; it said {said}"

    def cut(self):
        """Returns what is wrong, and whether the cut left an unfinished write on the disk."""
        self.live_and_die()
        check = subprocess.run(["/sbin/fsck.vfat", "-n", self.card], capture_output=True, text=True)
        wrong = [line for line in check.stdout.splitlines() if not HARMLESS.match(line)]
        wrong += [name for name, content in self.owners.items() if self.read(name) != content]
        wrong += [name for name, both in self.either.items() if self.read(name) not in both]
        wrong += [name for name, whole in REPORTS.items()
                  if not re.fullmatch(whole, self.read(name))]
        mid_write = "Reclaimed" in check.stdout or bool(self.read("SIMON.TMP"))
        wrong += ["the root folder has grown"] * (self.root_clusters() != self.root)
        if wrong:
            return wrong, mid_write
        # The owner edits a file on a computer, which takes any cluster that is marked free.
        self.owners["notes.txt"] += b"edited\r\n"
        self.write("notes.txt", self.owners["notes.txt"])
        if self.dice.random() < 0.5:
            subprocess.run(["/sbin/fsck.vfat", "-a", self.card], capture_output=True)
            subprocess.run(["mdel", "-i", self.card, "::FSCK*"], capture_output=True)
        return wrong, mid_write
