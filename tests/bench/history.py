"""Prints the time and the memory that reports and restores take, for two lengths of history."""

import json
import os
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from daemon.test_history_job import REAL, write_script
from harness import DESK, SIMONCTL, SIMOND
from tools.test_history import busy_days
from web import SECRET, WebCase

GAMES = ["classic", "practice", "grid", "extend", "elimination"]
EVERYTHING = "/api/report?by=year"


def read_usage(text):
    user, system, peak = map(float, text.split()[-3:])
    return user + system, peak


def measure_command(command, out=subprocess.DEVNULL):
    result = subprocess.run(["time", "-f", "%U %S %M", *map(str, command)], stdout=out,
                            stderr=subprocess.PIPE, text=True, check=True)
    return read_usage(result.stderr)


def measure_restore(case, backup):
    """simond runs the simon-history that is beside it. This one notes what each job takes."""
    daemon, folder = case.daemon("[audio]\ndevice = none", "--virtual"), case.folder()
    daemon.command[0] = shutil.copy(SIMOND, folder)
    write_script(folder / REAL.name, f'exec time -f "%U %S %M" -ao "$0.jobs" "{REAL}" "$@"')
    daemon.start().ctl("restore", backup).check_returncode()
    daemon.stop()
    return max(map(read_usage, (folder / f"{REAL.name}.jobs").read_text().splitlines()))


def measure(case, days):
    old, folder = case.virtual(), case.folder()
    old.import_days(busy_days(days, GAMES))
    backup = folder / "backup.json"
    with backup.open("w") as out:
        yield "simonctl backup", measure_command([SIMONCTL, "--socket", old.path, "backup"], out)
    yield "simon-history, restoring it", measure_restore(case, backup)
    yield "simonctl days --csv", measure_command([SIMONCTL, "--socket", old.path, "days", "--csv"])
    yield "simon-desk", measure_command([DESK, "--boot", folder, "--socket", old.path,
                                         "--config", os.devnull])


def milliseconds(web, path):
    start = time.perf_counter()
    with web.open(path) as response:
        assert response.status == 200 and response.read()
    return 1000 * (time.perf_counter() - start)


def median_time(web, path):
    return statistics.median(milliseconds(web, path) for _ in range(21))


def time_backup(daemon):
    start = time.perf_counter()
    subprocess.run([SIMONCTL, "--socket", daemon.path, "backup"], stdout=subprocess.DEVNULL,
                   check=True)
    return 1000 * (time.perf_counter() - start)


def full_days(count):
    """Days of 500 plays, with every game, and every figure that this version keeps."""
    game = {"plays": 72, "wins": 3, "best": 20, "points": 500, "credits_spent": 72,
            "timed_plays": 72, "play_ms": 3456789, "scores": [3, 12, 9, 8, 7, 6] + [2] * 14}
    more = {"hints": 3, "free_credits": 5, "games": dict.fromkeys([*GAMES, "span", "code"], game)}
    return "".join(json.dumps({**json.loads(line), **more}) + "\n"
                   for line in busy_days(count).splitlines())


def time_ten_years(case, days, kind):
    daemon = case.virtual().import_days(days)
    web = case.web(daemon)
    print(f"Ten {kind} years take {(daemon.state / 'history.db').stat().st_size / 1e6:.1f} MB, and "
          f"their backup {len(daemon.ctl('backup').stdout) / 1e6:.1f} MB.\n")
    return web, [
        (f"A report of ten {kind} years", median_time(web, EVERYTHING)),
        ("The same by day", median_time(web, "/api/report?by=day")),
        ("Their CSV", median_time(web, "/api/days.csv")),
        ("Their backup", statistics.median(time_backup(daemon) for _ in range(7)))]


def time_reports(case):
    """Yields the median times of the console's reports."""
    link, month = f"/link/{quote(SECRET)}/solved", "/api/report?from=2025-12-01&to=2025-12-31"
    yield from time_ten_years(case, busy_days(3650, GAMES), "busy")[1]
    web, times = time_ten_years(case, full_days(3650), "full")
    yield from times
    young = case.web(case.virtual().import_days(full_days(31)))
    yield "A report of a month, with only that month of history", median_time(young, month)
    yield "A report of a month", median_time(web, month)
    yield "A report of a year", median_time(web,
                                            "/api/report?from=2025-01-01&to=2025-12-31&by=month")
    yield "A link", median_time(web, link)
    with ThreadPoolExecutor(4) as pool:
        reports, times = [pool.submit(web.ask, EVERYTHING) for _ in range(12)], []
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
