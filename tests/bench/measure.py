"""Runs inside the guest, and prints the table of docs/performance.md."""

import bisect
import os
import random
import socket
import time
from pathlib import Path
from statistics import median

import audio
import probes
import runner
import subjects as on
from cabinet import BARE, BUTTONS, LAMPS, PITCHES, sh
from encoder import TRIGGER, Encoder
from gpio import Chip, held_lines
from harness import SHORT_GAME, until
from sounds import write_tone
from tools.test_history import busy_days

HERE = Path(__file__).parent
PRESSES, GAMES = 31, 500
MONTH = "/api/report?from=2025-12-01&to=2025-12-31"
FIVE_GAMES = ["classic", "practice", "grid", "extend", "elimination"]


def press_often(button):
    dice = random.Random(1)
    # The finger gives way to any subject at once.
    probes.schedule(os.SCHED_IDLE)
    for _ in range(PRESSES):
        button()
        time.sleep(0.35 + dice.random() / 20)
    probes.schedule(os.SCHED_OTHER)


def delay(causes, effects):
    """The median, from each cause to the first effect after it."""
    delays = [effects[bisect.bisect(effects, cause)] - cause for cause in causes]
    assert len(delays) == PRESSES and max(delays) < 0.2, delays
    return median(delays)


def press(chip, consumer, line=LAMPS[0], *listeners):
    """Seconds from a press to a write to the line, and to what each listener hears."""
    stopwatch = probes.Stopwatch(consumer, chip, [line])
    press_often(lambda: chip.tap(BUTTONS[0], 0.06, 0))
    edges, writes = stopwatch.stop()
    return [delay(edges[::2], effects)
            for effects in [writes, *(each.stop() for each in listeners)]]


def press_program(chip, consumer, *command, sounds):
    with on.running(*command, f"/dev/{chip.name}", BUTTONS[0], LAMPS[0]) as process:
        until(lambda: held_lines(consumer), timeout=600, step=1)
        time.sleep(2)
        return [*press(chip, consumer, LAMPS[0], *([probes.Ear()] if sounds else [])),
                probes.resident_mb(process.pid)]


def press_simond(chip, config, line=LAMPS[0], state="/tmp/state"):
    with on.playing(config, state) as process:
        return [*press(chip, "simond", line, probes.Ear()), probes.resident_mb(process.pid)]


def press_key(chip, encoder):
    def tap():
        causes.append(encoder.timed_press(TRIGGER))
        time.sleep(0.06)
        encoder.set(TRIGGER, False)
    causes, stopwatch = [], probes.Stopwatch("", chip, LAMPS[:1])
    press_often(tap)
    return delay(causes, stopwatch.stop()[1])


def encoder_to_lamp(chip, encoder):
    with on.running("/tmp/floor-evdev", *Path("/dev/input").glob("event*"), f"/dev/{chip.name}",
                    LAMPS[0]):
        time.sleep(1)
        floor = press_key(chip, encoder)
    with on.playing(on.NO_FILTER + on.ON_ENCODER):
        return floor, press_key(chip, encoder)


def edge_to_subscriber(chip, subscribe, place):
    with on.playing(on.NO_FILTER + on.NETWORK):
        return press(chip, "simond", LAMPS[0], subscribe(place))[1]


def request_to_lamp(chip, family, address, request):
    """On a connection that stays open, as a browser's does."""
    def tap():
        causes.append(time.monotonic())
        connection.sendall(request)
        time.sleep(0.05)
        assert b'"ok":true' in connection.recv(65536)
    with socket.socket(family) as connection:
        connection.connect(address)
        causes, stopwatch = [], probes.Stopwatch("", chip, LAMPS[:1])
        press_often(tap)
        return delay(causes, stopwatch.stop()[1])


def touch_to_lamp(chip):
    """The same tap, sent to the socket and then as the console sends it."""
    with on.playing(on.NO_FILTER):
        floor = request_to_lamp(chip, socket.AF_UNIX, on.SIMOND.path, b"tap 1\n")
    with on.playing(on.NO_FILTER + on.NETWORK):
        page = probes.Subscriber.to_web(on.WEB_PORT, "?frames=1")
        ours = request_to_lamp(chip, socket.AF_INET, ("127.0.0.1", on.WEB_PORT),
                               probes.http_request("POST", "/api/command", "tap 1"))
        page.stop()
    return floor, ours


def reports(days):
    """The time for a month's report, and simon-web's memory before and after every report."""
    sh("rm -rf /tmp/history; mkdir /tmp/history")
    Path("/tmp/history/days.jsonl").write_text(busy_days(days, FIVE_GAMES))
    with on.simond(BARE + on.NETWORK, "/tmp/history"), on.beside_simond("simon-web") as web:
        time.sleep(1)
        before = probes.resident_mb(web.pid)
        month = median(probes.time_to_get(on.WEB_PORT, MONTH) for _ in range(5))
        for path in "/api/report", "/api/days.csv", "/api/periods.csv":
            probes.time_to_get(on.WEB_PORT, path)
        return month, before, probes.resident_mb(web.pid, "VmHWM")


def playback_under_load(chip):
    """The worst edge, the last edge, and the underruns."""
    with on.simond(on.ONE_LONG_ROUND), on.load():
        stopwatch = probes.Stopwatch("simond", chip, LAMPS[:1])
        on.SIMOND.ask("start")
        time.sleep(6)
        _, writes = stopwatch.stop()
        assert len(writes) == 100, len(writes)
        late = [when - 0.05 * step for step, when in enumerate(writes)]
        # The earliest edge stands for the schedule itself.
        return max(late) - min(late), late[-1] - late[0], on.SIMOND.device("sound")["underruns"]


def worst_period_under_load(chip):
    with on.playing(on.NO_FILTER + on.WITH_BUZZER), on.load():
        stopwatch = probes.Stopwatch("simond", chip, [on.BUZZER])
        chip.tap(BUTTONS[0], 1, 0.1)
        rises = stopwatch.stop()[1][::2]
    assert len(rises) > 1600, len(rises)
    return max(abs((b - a) * 4 * PITCHES[0] - 1) for a, b in zip(rises, rises[1:]))


def idle(config, counter, seconds):
    with on.simond("[cabinet]\nattract = off\n" + config) as process:
        return probes.per_second(counter, process.pid, seconds), process.start_up


def idle_floor():
    with on.running("aplay", "-Dhw:Loopback", "-fdat", "-B4000", "-F2000", "/dev/zero") as process:
        time.sleep(1)
        return probes.per_second(probes.cpu_time, process.pid, 10)


def megabytes_in_a_day(play):
    """The first call of `play` files the day before, and is not counted."""
    sh("mount /dev/vdb /srv; rm -rf /srv/*")
    Path("/srv/days.jsonl").write_text(busy_days(731))
    for games in 1, GAMES:
        before = probes.bytes_written("vdb")
        play(games)
    sh("umount /srv")
    return (probes.bytes_written("vdb") - before) / 1e6


def replace_a_file(times):
    for _ in range(times):
        sh("dd if=/dev/zero of=/srv/new bs=4k count=1 conv=fsync; mv /srv/new /srv/old; sync /srv")


def games_of(config, *requests):
    def play(games):
        with on.simond(BARE + SHORT_GAME + config, "/srv"), on.SIMOND.connect() as client:
            for request in requests * games:
                assert client.ask(request)["ok"]
                time.sleep(3)
    return play


def row(figure, unit, floor, python, ours):
    scale = {"us": 1e6, "ms": 1e3, "%": 100}.get(unit, 1)
    places = 0 if isinstance(ours, int) else 1 if unit in ("MB", "") else 2
    cells = ["" if value is None else f"{value * scale:.{places}f} {unit}".strip()
             for value in (floor, python, ours)]
    print(f"| {figure:46} |", " | ".join(f"{cell:>10}" for cell in cells), "|")


def main():
    runner.prepare()
    for floor in "floor", "floor-evdev":
        sh(f"cc -O2 -I{HERE.parent.parent} -o /tmp/{floor} {HERE}/{floor}.c")
    write_tone(on.TONE, 400, 1, 48000)
    audio.load_cards("Loopback")
    chip, encoder = Chip(), Encoder()
    floor, floor_mb = press_program(chip, "floor", "/tmp/floor", sounds=False)
    python, python_sound, python_mb = press_program(chip, "usual", "python3", HERE / "usual.py",
                                                    sounds=True)

    print(f"| {'Figure':46} | {'Floor':>10} | {'Python':>10} | {'Cabinet':>10} |")
    print("|" + "-" * 48 + "|" + "-----------:|" * 3)
    light, tone, mb = press_simond(chip, on.NO_FILTER)
    row("Edge to lamp, glitch = 0", "us", floor, python, light)
    light, file, _ = press_simond(chip, on.NO_FILTER + on.EVERYTHING)
    row("The same with every feature on", "us", floor, None, light)
    row("The same with 16 pads", "us", floor, None,
        press_simond(chip, on.NO_FILTER + on.SIXTEEN)[0])
    row("The same with the default filter, less 5 ms", "us", None, None,
        press_simond(chip, on.ONE_LONG_ROUND)[0] - 0.005)
    bare, ours = encoder_to_lamp(chip, encoder)
    row("Encoder event to lamp", "us", bare, None, ours)
    bare, ours = touch_to_lamp(chip)
    row("The console's request to lamp", "ms", bare, None, ours)
    row("Edge to sound: a tone", "ms", None, python_sound, tone)
    for voice in "toy", "bell":
        row(f"The same with the voice {voice}", "ms", tone, None,
            press_simond(chip, f"{on.NO_FILTER}[audio]\nvoice = {voice}\n")[1])
    row("Edge to sound: a file", "ms", tone, python_sound, file)
    row("Edge to the buzzer's first edge", "us", floor, None,
        press_simond(chip, on.NO_FILTER + on.WITH_BUZZER, on.BUZZER)[0])
    row("Its worst period error under load, at 1660 Hz", "%", None, None,
        worst_period_under_load(chip))
    bare = edge_to_subscriber(chip, probes.Subscriber.to_socket, on.SIMOND.path)
    row("Edge to a web subscriber", "ms", bare, None,
        edge_to_subscriber(chip, probes.Subscriber.to_web, on.WEB_PORT))
    row("Edge to an MQTT subscriber", "ms", bare, None,
        edge_to_subscriber(chip, probes.Subscriber.to_broker, "simon/bench/event"))
    worst, drift, underruns = playback_under_load(chip)
    row("Worst playback edge under load", "us", None, None, worst)
    row("Its drift over 100 edges", "us", None, None, abs(drift))
    row("Its underruns", "", None, None, underruns)
    month, web_before, web_after = reports(3650)
    with_history = press_simond(chip, on.NO_FILTER, state="/tmp/history")[2]
    row("A month's report, with ten years of history", "ms", reports(31)[0], None, month)
    row("Resident memory of simond", "MB", floor_mb, python_mb, mb)
    row("The same with ten years of history", "MB", floor_mb, None, with_history)
    row("The most of simon-web, after every report", "MB", web_before, None, web_after)
    cpu, start_up = idle("", probes.cpu_time, 18)
    row("Exec to READY", "ms", None, None, start_up)
    row("Idle CPU with the stream open", "%", idle_floor(), None, cpu)
    row("Idle wake-ups a second, sound asleep", "", None, None,
        idle(on.SOUND_ASLEEP, probes.wake_ups, 63)[0])
    row("The same with no TM1637", "", None, None,
        idle(on.SOUND_ASLEEP + "[display]\ndriver = none", probes.wake_ups, 60)[0])
    bare = megabytes_in_a_day(replace_a_file)
    row("Written in a day of 500 free games", "MB", bare, None,
        megabytes_in_a_day(games_of("", "start", "tap 1", "reset")))
    row("The same with paid games", "MB", bare, None, megabytes_in_a_day(
        games_of("[cabinet]\ncoins_per_game = 1\n", "coin", "start", "tap 1", "reset")))
    Path("/share/done").touch()


main()
