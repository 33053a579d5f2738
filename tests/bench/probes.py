"""The benchmark's instruments."""

import os
import re
import time
from pathlib import Path

import audio
from gpio import TRACING


class Stopwatch:
    """The times, to the nanosecond, of a consumer's interrupts and of writes to some lines."""

    def __init__(self, consumer, chip, lines):
        self.events = {
            "irq/irq_handler_entry": f'name == "{consumer}"',
            "gpio/gpio_value": " || ".join(f"(gpio == {chip.base + line} && get == 0)"
                                           for line in lines),
        }
        (TRACING / "trace_clock").write_text("mono")
        (TRACING / "options/raw").write_text("1")
        (TRACING / "trace").write_text("")
        for event, condition in self.events.items():
            (TRACING / "events" / event / "filter").write_text(condition)
            (TRACING / "events" / event / "enable").write_text("1")

    def stop(self):
        """Returns the interrupts and the writes, in seconds."""
        (TRACING / "events/enable").write_text("0")
        found = re.findall(r"(?m)^\d+ \d+ (\d+) type: (\d+)", (TRACING / "trace").read_text())
        ids = [(TRACING / "events" / event / "id").read_text().strip() for event in self.events]
        return [[int(when) / 1e9 for when, kind in found if kind == wanted] for wanted in ids]


class Ear:
    """When each sound began at the loopback card, which must be playing already."""

    def __init__(self):
        card = Path("/proc/asound/Loopback")
        rate = re.search(r"rate: (\d+)", (card / "pcm0p/sub0/hw_params").read_text())[1]
        self.recording = audio.Recording(rate=int(rate))
        time.sleep(1)
        status = (card / "pcm1c/sub0/status").read_text()
        self.began = float(re.search(r"trigger_time: (\S+)", status)[1])

    def stop(self):
        rate = self.recording.rate
        marks = bytes(map(bool, self.recording.stop()))
        return [self.began + found.end() / rate
                for found in re.finditer(b"(?<!\0)\0{%d,}(?=\1)" % (rate // 20), marks)]


def status_figure(path, name):
    return int(re.search(rf"(?m)^{name}:\s+(\d+)", Path(path, "status").read_text())[1])


def resident_mb(pid):
    return status_figure(f"/proc/{pid}", "VmRSS") / 1024


def wake_ups(pid):
    return sum(status_figure(task, "voluntary_ctxt_switches")
               for task in Path(f"/proc/{pid}/task").iterdir())


def cpu_time(pid):
    return time.clock_gettime(~pid << 3 | 2)


def per_second(counter, pid, seconds):
    before = counter(pid)
    time.sleep(seconds)
    return (counter(pid) - before) / seconds


def schedule(policy, priority=0):
    os.sched_setscheduler(0, policy | os.SCHED_RESET_ON_FORK, os.sched_param(priority))
