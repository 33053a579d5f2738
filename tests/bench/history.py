"""Prints the time and the memory that reports and restores take, for two lengths of history."""

import os
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import DESK, SIMONCTL, memory_kib
from tools.test_history import busy_days
from web import SECRET, WebCase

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


def milliseconds(web, path):
    start = time.perf_counter()
    assert web.ask(path)[0] == 200
    return 1000 * (time.perf_counter() - start)


def time_reports(case):
    """Yields the median times of the console's reports, with ten years of history."""
    daemon, link = case.virtual(), f"/link/{quote(SECRET)}/solved"
    (daemon.state / "days.jsonl").write_text(busy_days(3650, GAMES))
    web, everything = case.web(daemon), "/api/report?by=year"
    for name, path in [("A report of a year", "/api/report?from=2025-01-01&to=2025-12-31&by=month"),
                       ("A report of all ten years", everything), ("A link", link)]:
        yield name, statistics.median(milliseconds(web, path) for _ in range(11))
    with ThreadPoolExecutor(4) as pool:
        reports, times = [pool.submit(web.ask, everything) for _ in range(12)], []
        while not reports[-1].done():
            times.append(milliseconds(web, link))
    yield "A link, during four reports of ten years", statistics.median(times)


def main():
    case, lengths = WebCase(), [1, 3650, 36500]
    try:
        columns = [dict(measure(case, days)) for days in lengths]
        times = list(time_reports(case))
    finally:
        case.doCleanups()
    print("| CPU time and peak memory |", " | ".join(f"{days:,} days" for days in lengths), "|")
    print("|---|" + "---:|" * len(lengths))
    for name in columns[0]:
        cells = [f"{column[name][0]:.2f} s, {column[name][1] / 1000:.1f} MB" for column in columns]
        print(f"| {name} |", " | ".join(cells), "|")
    print("\n| With ten years of history | Time |\n|---|---:|")
    for name, value in times:
        print(f"| {name} | {value:.1f} ms |")


main()
