"""Prints the time and the memory that reports and restores take, for two lengths of history."""

import os
import subprocess
import time

from harness import DESK, SIMONCTL, memory_kib
from tools.test_history import busy_days
from web import WebCase

GAMES = ["classic", "practice", "grid", "extend", "elimination"]


def cpu_seconds(program):
    """Reads the clock that the kernel keeps of a process's CPU time."""
    return time.clock_gettime((~program.process.pid << 3) | 2)


def measure_command(command, out=subprocess.DEVNULL):
    result = subprocess.run(["time", "-f", "%U %S %M", *map(str, command)], stdout=out,
                            stderr=subprocess.PIPE, text=True, check=True)
    user, system, peak = map(float, result.stderr.split()[-3:])
    return user + system, peak


def measure_service(program, action):
    before = cpu_seconds(program)
    action()
    return cpu_seconds(program) - before, memory_kib(program, "VmHWM")


def measure(case, days):
    old, new, folder = case.virtual(), case.virtual(), case.folder()
    (old.state / "days.jsonl").write_text(busy_days(days, GAMES))
    web, backup = case.web(old), folder / "backup.json"
    with backup.open("w") as out:
        yield "simonctl backup", measure_command([SIMONCTL, "--socket", old.path, "backup"], out)
    yield "simond, restoring it", measure_service(
        new, lambda: new.ctl("restore", backup).check_returncode())
    yield "simon-web, all as CSV", measure_service(web, lambda: web.ask("/api/days.csv"))
    yield "simon-desk", measure_command([DESK, "--boot", folder, "--socket", old.path,
                                         "--config", os.devnull])


def main():
    case, lengths = WebCase(), [1, 3650, 36500]
    try:
        columns = [dict(measure(case, days)) for days in lengths]
    finally:
        case.doCleanups()
    print("| CPU time and peak memory |", " | ".join(f"{days:,} days" for days in lengths), "|")
    print("|---|" + "---:|" * len(lengths))
    for name in columns[0]:
        cells = [f"{column[name][0]:.2f} s, {column[name][1] / 1000:.1f} MB" for column in columns]
        print(f"| {name} |", " | ".join(cells), "|")


main()
