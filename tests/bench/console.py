"""Prints the console's delays, in headless Chromium."""

import time
from statistics import median

from browser.page import PageCase
from harness import until
from web import ADMIN, SECRET

TRIES = 31
ONE_LONG_ROUND = (f"[classic]\nsequence = {'1,' * 69}1\nfirst_round = 70\n"
                  "speed_up_at = none\nnote_length = 50ms\ngap = 50ms\n")
# Notes the time of the first paint after each change of the volume that the page shows.
WATCH_VOLUME = """new MutationObserver(
    () => requestAnimationFrame(() => window.shownAt = Date.now()))
    .observe(level, { childList: true })"""
WATCH_TOUCHES = """addEventListener("pointerdown",
    event => window.touchedAt = performance.timeOrigin + event.timeStamp)"""
BARE_FETCH = """window.touchedAt = performance.timeOrigin + performance.now();
    fetch("api/command", { method: "POST", body: "tap 1",
                           headers: { Authorization: `Bearer ${arguments[0]}` } })"""


def command_to_second_page(case, volume):
    case.js("window.shownAt = null")
    time.sleep(0.2)
    sent = time.time()
    case.server.ask("/api/command", f"volume {volume}")
    time.sleep(0.2)
    return until(lambda: case.js("return shownAt")) - 1000 * sent


def time_to_press(case, watcher, tap):
    """Until the time of the frame in which the press lights its lamp."""
    tap()
    watcher.events_until("press")
    frame = watcher.events_until("frame")[-1]
    time.sleep(0.5)
    pressed_at = time.time() - time.monotonic() + frame["time"] / 1e6
    return 1000 * pressed_at - case.js("return touchedAt")


def measure(case):
    daemon = case.start("[cabinet]\nattract = off\n" + ONE_LONG_ROUND, "play")
    daemon.wait(mode="play")
    daemon.ask("start")
    daemon.wait(phase="response")
    case.js(WATCH_TOUCHES)
    pad = case.pad(1)
    with daemon.connect() as watcher:
        watcher.ask("frames")
        for name, tap in [("A bare `fetch()` to lamp", lambda: case.js(BARE_FETCH, SECRET)),
                          ("A touch to lamp", lambda: case.tap_at(pad))]:
            yield name, [time_to_press(case, watcher, tap) for _ in range(TRIES)]
    case.start("[cabinet]\nattract = off", "operate").wait(mode="play")
    case.js(WATCH_VOLUME)
    yield "A command shows on a second page", [command_to_second_page(case, volume)
                                               for volume in range(TRIES)]


def shown_after(case, element, act):
    """From just before a request, to the first paint after the element has changed."""
    case.js("""window.shownAt = null;
        new MutationObserver(() => requestAnimationFrame(() => window.shownAt ??= Date.now()))
            .observe(document.querySelector(arguments[0]),
                     { childList: true, subtree: true, attributeFilter: ["aria-pressed"] })""",
            element)
    sent = time.time()
    act()
    time.sleep(0.3)
    return until(lambda: case.js("return shownAt")) - 1000 * sent


def measure_settings(case):
    daemon = case.open_settings("[cabinet]\nattract = off\n[preset kids]\nclassic.lives = 5\n")
    server, saves = case.server, []
    for number in range(TRIES):
        revision = server.state()["revision"]
        saves.append(shown_after(case, "#fields", lambda: server.save(
            {"cabinet name": f"Hall {number}"}, revision=revision)))
    yield "A save shows in another page's Settings", saves
    case.tap("Operate")
    daemon.wait(mode="play")
    yield "A choice of preset shows on a second page", [
        shown_after(case, "#preset-row", lambda: server.ask("/api/command", f"preset {name}"))
        for name in ["kids", "normal"] * (TRIES // 2)]


def print_bytes(case):
    print("\n| Bytes, with headers | The page's files | With its first requests |\n|---|---:|---:|")
    server = case.scratch()
    for name, view, words in [("The first visit", "operate", "Live"),
                              ("The next visit", "operate", "Live"),
                              ("Then Settings, for the first time", "settings", "Difficulty of")]:
        case.page.get("about:blank")
        case.open(server, view, ADMIN)
        case.see(words)
        sizes = case.js("""return performance.getEntries().filter(each => each.transferSize)
            .map(each => [each.name.includes("/api/"), each.transferSize])""")
        print(f"| {name} | {sum(size for api, size in sizes if not api) / 1000:.1f} KB |",
              f"{sum(size for _, size in sizes) / 1000:.1f} KB |")


def main():
    case = PageCase()
    print("| In Chromium | Median | Worst |\n|---|---:|---:|")
    try:
        case.setUp()
        for name, times in [*measure(case), *measure_settings(case)]:
            print(f"| {name} | {median(times):.1f} ms | {max(times):.1f} ms |")
        print_bytes(case)
    finally:
        case.doCleanups()


main()
