"""Simulated GPIO chips, and what the kernel's tracepoints say was written to them."""

import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

CONFIGFS = Path("/sys/kernel/config/gpio-sim")
TRACING = Path("/sys/kernel/tracing")
EVENT = re.compile(r"(\d+\.\d+): gpio_(value|direction): (\d+) +(set|in|out) \(?(-?\d+)")


class Chip:
    count = 0

    def __init__(self, label="pinctrl-bcm2711", lines=58, hogs={}):
        Chip.count += 1
        self.folder = CONFIGFS / f"chip{os.getpid()}-{Chip.count}"
        self.bank = self.folder / "bank0"
        self.bank.mkdir(parents=True)
        (self.bank / "label").write_text(label)
        (self.bank / "num_lines").write_text(str(lines))
        for line, hog in hogs.items():
            (self.bank / f"line{line}/hog").mkdir(parents=True)
            for name, value in hog.items():
                (self.bank / f"line{line}/hog" / name).write_text(value)
        self.plug()

    def plug(self):
        (self.folder / "live").write_text("1")
        self.name = (self.bank / "chip_name").read_text().strip()
        self.device = (self.folder / "dev_name").read_text().strip()
        self.sysfs = f"/sys/devices/platform/{self.device}/{self.name}"
        self.base = int(re.search(rf"{self.name}: GPIOs (\d+)", debug_listing())[1])

    def unplug(self):
        (self.folder / "live").write_text("0")

    def remove(self):
        if (self.folder / "live").read_text().strip() == "1":
            self.unplug()
        for hog in self.bank.glob("line*/hog"):
            hog.rmdir()
            hog.parent.rmdir()
        self.bank.rmdir()
        self.folder.rmdir()

    def pull(self, line):
        """A descriptor that takes b"pull-down" to close a button, and b"pull-up" to open it."""
        return os.open(f"{self.sysfs}/sim_gpio{line}/pull", os.O_WRONLY)

    def set(self, line, closed):
        descriptor = self.pull(line)
        os.write(descriptor, b"pull-down" if closed else b"pull-up")
        os.close(descriptor)

    @contextlib.contextmanager
    def held_high(self, line):
        """Pulls the line up again every 50 us, ahead of any other program."""
        loop = ("import os, sys, time\nwhile True:\n"
                "    os.pwrite(1, b'pull-up', 0); time.sleep(0.00005)")
        with open(self.pull(line), "wb") as pull:
            puller = subprocess.Popen(["chrt", "30", "python3", "-c", loop], stdout=pull)
        try:
            yield
        finally:
            puller.kill()
            puller.wait()

    def tap(self, line, hold=0.06, then=0.06):
        self.set(line, True)
        time.sleep(hold)
        self.set(line, False)
        time.sleep(then)

    def level(self, line):
        return int(Path(f"{self.sysfs}/sim_gpio{line}/value").read_text())


def debug_listing():
    return Path("/sys/kernel/debug/gpio").read_text()


def held_lines(consumer="simond"):
    return debug_listing().count(f"({consumer})")


class Trace:
    """Every level that is driven, with the kernel's timestamp."""

    def __init__(self):
        (TRACING / "trace_clock").write_text("mono")
        (TRACING / "buffer_size_kb").write_text("8192")
        (TRACING / "trace").write_text("")
        (TRACING / "events/gpio/enable").write_text("1")
        self.pipe = os.open(TRACING / "trace_pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.history, self.outputs = {}, set()
        self.order = 0

    def close(self):
        (TRACING / "events/gpio/enable").write_text("0")
        os.close(self.pipe)

    def update(self):
        chunks = []
        try:
            while chunk := os.read(self.pipe, 65536):
                chunks.append(chunk)
        except BlockingIOError:
            pass
        for when, kind, number, what, value in EVENT.findall(b"".join(chunks).decode()):
            # An open-drain line goes high by becoming an input.
            if what == "out":
                self.outputs.add(int(number))
            else:
                self.order += 1
                level = 1 if what == "in" else int(value)
                self.history.setdefault(int(number), []).append((self.order, float(when), level))

    def writes(self, chip, lines, since=0):
        """(time, line, level) for each write to these lines, in order."""
        self.update()
        merged = sorted((order, when, line, level) for line in lines
                        for order, when, level in self.history.get(chip.base + line, ())
                        if when >= since)
        return [item[1:] for item in merged]

    def driven(self, chip):
        """The lines that have ever been made outputs."""
        self.update()
        return {number - chip.base for number in self.outputs}

    def flashes(self, chip, lines, since):
        """(line, on, off) for each time that a line has been high, from `since` on."""
        risen, flashes = {}, []
        for when, line, level in self.writes(chip, lines, since):
            if level:
                risen.setdefault(line, when)
            elif line in risen:
                flashes.append((line, risen.pop(line), when))
        return flashes
