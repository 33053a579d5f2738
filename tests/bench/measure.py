"""Runs inside the guest, and prints the table of docs/performance.md."""

import bisect
import os
import random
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
from tools.test_history import two_years

HERE = Path(__file__).parent
PRESSES, GAMES = 31, 500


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


def press_simond(chip, config, line=LAMPS[0]):
    with on.playing(config) as process:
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


def megabytes_in_a_day(history):
    """From a start that files the day before, to the stop."""
    sh("mount /dev/vdb /srv; rm -rf /srv/*")
    Path("/srv/days.jsonl").write_text(history)
    for games in 1, GAMES:
        before = probes.bytes_written("vdb")
        with on.simond(BARE + SHORT_GAME, "/srv"), on.SIMOND.connect() as client:
            for _ in range(games):
                for request in "start", "tap 1", "reset":
                    assert client.ask(request)["ok"]
                    time.sleep(3)
    sh("umount /srv")
    return (probes.bytes_written("vdb") - before) / 1e6


def row(figure, unit, floor, python, ours, must=None, aim=None):
    scale = {"us": 1e6, "ms": 1e3, "%": 100}.get(unit, 1)
    places = 0 if isinstance(ours, int) else 1 if unit in ("MB", "") else 2
    cells = ["" if value is None else f"{value * scale:.{places}f} {unit}".strip()
             for value in (floor, python, ours, must, aim)]
    reached = "" if must is None else "MISSED" if ours > must else "must" if ours > aim else "aim"
    print(f"| {figure:46} |", " | ".join(f"{cell:>10}" for cell in cells), f"| {reached:7} |")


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

    heads = " | ".join(f"{head:>10}" for head in ["Floor", "Python", "simond", "Must", "Aim"])
    print(f"| {'Figure':46} | {heads} | Reached |")
    print("|" + "-" * 48 + "|" + "-----------:|" * 5 + "---------|")
    light, tone, mb = press_simond(chip, on.NO_FILTER)
    row("Edge to lamp, glitch = 0", "us", floor, python, light, 1.25 * floor, 1.1 * floor)
    light, file, _ = press_simond(chip, on.NO_FILTER + on.EVERYTHING)
    row("The same with every feature on", "us", floor, None, light, 1.25 * floor, 1.1 * floor)
    row("The same with 16 pads", "us", floor, None,
        press_simond(chip, on.NO_FILTER + on.SIXTEEN)[0])
    row("The same with the default filter, less 5 ms", "us", None, None,
        press_simond(chip, on.ONE_LONG_ROUND)[0] - 0.005, 50e-6, 20e-6)
    bare, ours = encoder_to_lamp(chip, encoder)
    row("Encoder event to lamp", "us", bare, None, ours, 1.5 * bare, 1.2 * bare)
    row("Edge to sound: a tone", "ms", None, python_sound, tone, 0.004, 0.0025)
    row("Edge to sound: a file", "ms", None, python_sound, file, 0.004, 0.0025)
    row("Edge to the buzzer's first edge", "us", floor, None,
        press_simond(chip, on.NO_FILTER + on.WITH_BUZZER, on.BUZZER)[0], 200e-6, 50e-6)
    row("Its worst period error under load, at 1660 Hz", "%", None, None,
        worst_period_under_load(chip), 0.05, 0.01)
    socket = edge_to_subscriber(chip, probes.Subscriber.to_socket, on.SIMOND.path)
    row("Edge to a web subscriber", "ms", socket, None,
        edge_to_subscriber(chip, probes.Subscriber.to_web, on.WEB_PORT), 0.005, 0.001)
    row("Edge to an MQTT subscriber", "ms", socket, None,
        edge_to_subscriber(chip, probes.Subscriber.to_broker, "simon/bench/event"), 0.005, 0.001)
    worst, drift, underruns = playback_under_load(chip)
    row("Worst playback edge under load", "us", None, None, worst, 1e-3, 100e-6)
    row("Its drift over 100 edges", "us", None, None, abs(drift))
    row("Its underruns", "", None, None, underruns, 0, 0)
    row("Resident memory", "MB", floor_mb, python_mb, mb, 0.13 * python_mb, 0.09 * python_mb)
    cpu, start_up = idle("", probes.cpu_time, 18)
    row("Exec to READY", "ms", None, None, start_up, 0.05, 0.01)
    row("Idle CPU with the stream open", "%", None, None, cpu, 0.0075, 0.003)
    row("The same with no TM1637", "%", None, None,
        idle("[display]\ndriver = none", probes.cpu_time, 10)[0])
    row("Idle wake-ups a second, sound asleep", "", None, None,
        idle("[audio]\nsleep_after = 100ms", probes.wake_ups, 60)[0], 2, 1)
    fresh = megabytes_in_a_day("")
    row("Written in 500 games, with two years' history", "MB", fresh, None,
        megabytes_in_a_day(two_years()), 2 * fresh, 1.01 * fresh)
    Path("/share/done").touch()


main()
