"""Prints how long a command takes to show on a second page, in headless Chromium."""

import statistics
import time

from browser.page import PageCase
from harness import until

# Notes the time of the first paint after each change of the volume that the page shows.
WATCH = """new MutationObserver(() => requestAnimationFrame(() => window.shownAt = Date.now()))
    .observe(level, { childList: true })"""


def measure(case, volume):
    case.js("window.shownAt = null")
    time.sleep(0.2)
    sent = time.time()
    case.server.ask("/api/command", f"volume {volume}")
    time.sleep(0.2)
    return until(lambda: case.js("return shownAt")) - 1000 * sent


def main():
    case = PageCase()
    try:
        case.setUp()
        case.start("[cabinet]\nattract = off", "operate").wait(mode="play")
        case.js(WATCH)
        times = [measure(case, volume) for volume in range(31)]
    finally:
        case.doCleanups()
    print(f"A command shows on a second page after {statistics.median(times):.0f} ms "
          f"(the median of {len(times)}; at most {max(times):.0f} ms).")


main()
