"""Runs inside the guest, and prints the table of docs/performance.md."""

import contextlib
import os
import random
import socket
import subprocess
import time
from pathlib import Path
from statistics import median

import audio
import probes
import runner
from cabinet import BUTTONS, LAMPS, sh
from gpio import Chip, held_lines
from harness import Remote, until

HERE = Path(__file__).parent
PRESSES = 31
SIMOND = Remote("/tmp/control")
ENVIRONMENT = {**os.environ, "NOTIFY_SOCKET": "/tmp/notify", "WATCHDOG_USEC": "8000000",
               "AUDIODEV": "plughw:Loopback", "SDL_AUDIODRIVER": "alsa"}
ONE_LONG_ROUND = (f"[classic]\nsequence = {'1,' * 49}1\nfirst_round = 50\nspeed_up_at = none\n"
                  "note_length = 50ms\ngap = 50ms\n")
NO_FILTER = ONE_LONG_ROUND + "[buttons]\nglitch = 0\n"
SIXTEEN = "[cabinet]\npads = 16\n" + "".join(
    f"[pad {n}]\nbutton = pinctrl-bcm2711:{n + 25}\nlamp = pinctrl-bcm2711:{n + 40}\n"
    for n in range(5, 17))


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def simond(config):
    """Gives the process, with the time that it took to be ready as `start_up`."""
    Path("/tmp/simon.ini").write_text(config)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.bind("/tmp/notify")
        probes.schedule(os.SCHED_FIFO, 30)
        began = time.monotonic()
        with running("simond", "--config", "/tmp/simon.ini", "--socket", SIMOND.path,
                     "--state", "/tmp/state") as process:
            while b"READY=1" not in notify.recv(4096):
                pass
            process.start_up = time.monotonic() - began
            probes.schedule(os.SCHED_OTHER)
            os.unlink("/tmp/notify")
            time.sleep(3)
            yield process


def press(chip, process, consumer, sounds=True):
    """Median seconds from a press to its light and to its sound, and the resident memory."""
    dice, ear = random.Random(1), sounds and probes.Ear()
    stopwatch = probes.Stopwatch(consumer, chip, LAMPS[:1])
    # The finger gives way to any subject at once.
    probes.schedule(os.SCHED_IDLE)
    for _ in range(PRESSES):
        chip.tap(BUTTONS[0], 0.06, 0.35 + dice.random() / 20)
    probes.schedule(os.SCHED_OTHER)
    edges, writes = stopwatch.stop()

    def delay(effects):
        assert len(edges) == 2 * len(effects) == 2 * PRESSES, (len(edges), len(effects))
        return median(effect - edge for edge, effect in zip(edges[::2], effects))
    return delay(writes[::2]), ear and delay(ear.stop()), probes.resident_mb(process.pid)


def press_program(chip, consumer, *command, sounds):
    with running(*command, f"/dev/{chip.name}", BUTTONS[0], LAMPS[0]) as process:
        until(lambda: held_lines(consumer), timeout=600, step=1)
        time.sleep(2)
        return press(chip, process, consumer, sounds)


def press_simond(chip, config):
    with simond(config) as process:
        SIMOND.ask("start")
        time.sleep(7)
        return press(chip, process, "simond")


def playback_under_load(chip):
    """The worst edge, the last edge, and the underruns."""
    writer = "while :; do dd if=/dev/zero of=/var/tmp/load bs=64k count=16 conv=fsync; done"
    with simond(ONE_LONG_ROUND), contextlib.ExitStack() as load:
        stopwatch = probes.Stopwatch("simond", chip, LAMPS[:1])
        for command in ["while :; do :; done"] * 2 + [writer]:
            load.enter_context(running("sh", "-c", command))
        SIMOND.ask("start")
        time.sleep(6)
        load.close()
        _, writes = stopwatch.stop()
        assert len(writes) == 100, len(writes)
        late = [when - 0.05 * step for step, when in enumerate(writes)]
        # The earliest edge stands for the schedule itself.
        return max(late) - min(late), late[-1] - late[0], SIMOND.device("sound")["underruns"]


def idle_cpu_without_display():
    with simond("[cabinet]\nattract = off\n[display]\ndriver = none\n") as process:
        return probes.per_second(probes.cpu_time, process.pid, 10)


def idle():
    with simond("[cabinet]\nattract = off\n[audio]\nsleep_after = 100ms\n") as process:
        wake_ups = probes.per_second(probes.wake_ups, process.pid, 60)
    with simond("[cabinet]\nattract = off\n") as process:
        cpu = probes.per_second(probes.cpu_time, process.pid, 20)
        return wake_ups, cpu, process.start_up, SIMOND.device("sound")["latency_ms"]


def row(figure, unit, floor, python, ours, must=None, aim=None):
    scale = {"us": 1e6, "ms": 1e3, "%": 100}.get(unit, 1)
    places = 0 if isinstance(ours, int) else 2 if unit == "%" else 1
    cells = ["" if value is None else f"{value * scale:.{places}f} {unit}".strip()
             for value in (floor, python, ours, must, aim)]
    reached = "" if must is None else "MISSED" if ours > must else "must" if ours > aim else "aim"
    print(f"| {figure:46} |", " | ".join(f"{cell:>9}" for cell in cells), f"| {reached:7} |")


def main():
    runner.prepare()
    sh(f"cc -O2 -o /tmp/floor {HERE}/floor.c")
    audio.load_cards("Loopback")
    chip = Chip()
    floor, _, floor_mb = press_program(chip, "floor", "/tmp/floor", sounds=False)
    python, python_sound, python_mb = press_program(chip, "usual", "python3", HERE / "usual.py",
                                                    sounds=True)
    light, sound, mb = press_simond(chip, NO_FILTER)
    worst, drift, underruns = playback_under_load(chip)
    wake_ups, cpu, start_up, queue = idle()

    heads = " | ".join(f"{head:>9}" for head in ["Floor", "Python", "simond", "Must", "Aim"])
    print(f"| {'Figure':46} | {heads} | Reached |")
    print("|" + "-" * 48 + "|" + "----------:|" * 5 + "---------|")
    row("Edge to lamp, glitch = 0", "us", floor, python, light, 1.5 * floor, 1.2 * floor)
    row("The same with 16 pads", "us", None, None, press_simond(chip, NO_FILTER + SIXTEEN)[0])
    row("The same with the default filter, less 5 ms", "us", None, None,
        press_simond(chip, ONE_LONG_ROUND)[0] - 0.005, 50e-6, 20e-6)
    row(f"Edge to sound, glitch = 0, a {queue:g} ms queue", "ms", None, python_sound, sound,
        python_sound / 3, 0.004)
    row("Worst playback edge under load", "us", None, None, worst, 1e-3, 100e-6)
    row("Its drift over 100 edges", "us", None, None, abs(drift))
    row("Its underruns", "", None, None, underruns, 0, 0)
    row("Resident memory", "MB", floor_mb, python_mb, mb, 0.15 * python_mb, 0.08 * python_mb)
    row("Exec to READY", "ms", None, None, start_up, 0.05, 0.01)
    row("Idle wake-ups a second, sound asleep", "", None, None, wake_ups, 2, 1)
    row("Idle CPU with the stream open", "%", None, None, cpu, 0.02, 0.005)
    row("The same with no TM1637", "%", None, None, idle_cpu_without_display())
    Path("/share/done").touch()


main()
