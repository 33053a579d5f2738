"""A cabinet wired as the defaults say, and a player who only sees lamps and touches buttons."""

import contextlib
import ctypes
import os
import time
from pathlib import Path

import audio
import wire
from buses import I2C, Spidev
from gpio import Chip, Trace
from harness import Case, Remote, run, until

BUTTONS, LAMPS = [5, 6, 12, 13], [22, 23, 24, 25]
PITCHES = [415, 310, 252, 209]
START, STRICT, CLOCK, DATA = 16, 26, 17, 27
MOTOR, NOTCH = 26, 8
NO_SOUND, NO_DISPLAY = "\n[audio]\ndevice = none\n", "\n[display]\ndriver = none\n"
BARE = NO_SOUND + NO_DISPLAY
EXAMPLES = Path("/usr/share/simon-cabinet/examples")
UNIT, CONFIG, STATE = Remote("/run/simond/control"), Path("/etc/simon.ini"), Path("/var/lib/simond")


def sh(command):
    result = run("sh", "-ec", command)
    assert result.returncode == 0, f"{command}: {result.stdout}{result.stderr}"
    return result.stdout.strip()


def example(name):
    return (EXAMPLES / f"{name}.ini").read_text() + NO_SOUND


def unit_property(name):
    return sh(f"systemctl show simond --value -p {name}")


@contextlib.contextmanager
def stalled(pid, name):
    """Stops one thread, as a bus or a driver that never answers would."""
    seize, interrupt, detach, any_thread = 0x4206, 0x4207, 17, 0x40000000
    thread, = [int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()
               if (task / "comm").read_text().strip() == name]
    ptrace = ctypes.CDLL(None).ptrace
    assert ptrace(seize, thread, None, None) == 0 and ptrace(interrupt, thread, None, None) == 0
    os.waitpid(thread, any_thread)
    try:
        yield
    finally:
        # A thread that was killed meanwhile has to be collected instead.
        if ptrace(detach, thread, None, None) < 0:
            os.waitpid(thread, any_thread)


class Player:
    """Pads count from 0 here."""

    def __init__(self, trace, chip, buttons=BUTTONS, lamps=LAMPS, lamp_chip=None):
        self.trace, self.chip, self.lamp_chip = trace, chip, lamp_chip or chip
        self.buttons, self.lamps = buttons, lamps
        self.since = time.monotonic()
        self.ignores_cheers = False

    def push(self, line):
        """What was lit before this push, or by it, is no part of the next playback."""
        self.chip.set(line, True)
        time.sleep(0.03)
        self.since = time.monotonic()
        time.sleep(0.03)
        self.chip.set(line, False)
        time.sleep(0.3)

    def flashes(self):
        """Lamps that come on together are a cheer, and no step of a series."""
        flashes = self.trace.flashes(self.lamp_chip, self.lamps, self.since)
        return [(self.lamps.index(line), on, off) for line, on, off in flashes
                if not self.ignores_cheers
                or sum(abs(on - other) < 0.001 for _, other, _ in flashes) == 1]

    def watch(self, count):
        """Returns (pad, on, off) for each flash, once there have been `count` and then no more."""
        until(lambda: len(self.flashes()) >= count, 10 + count, step=0.4)
        time.sleep(0.45)
        flashes = self.flashes()
        assert len(flashes) == count, f"{count} flashes were due, but there were {flashes}"
        return flashes

    def series(self, count):
        return [pad for pad, _, _ in self.watch(count)]

    def answer(self, pads):
        for pad in pads:
            self.push(self.buttons[pad])

    def play(self, rounds):
        for length in rounds:
            series = self.series(length)
            self.answer(series)
        return series


class CabinetCase(Case):
    def setUp(self):
        self.trace = Trace()
        self.addCleanup(self.trace.close)

    def chip(self, *description):
        chip = Chip(*description)
        self.addCleanup(chip.remove)
        return chip

    def cards(self, *names):
        audio.load_cards(*names or ["Loopback"])
        self.addCleanup(audio.unload_cards)

    def i2c(self, *addresses):
        bus = I2C(*addresses)
        self.addCleanup(bus.remove)
        return bus

    def spidev(self):
        device = Spidev()
        self.addCleanup(device.remove)
        return device

    def cabinet(self, config=BARE, *flags):
        """Starts a daemon on a new header, and waits out its self-test."""
        self.header = self.chip()
        daemon = self.daemon(config, *flags).start()
        time.sleep(2.5)
        self.player = Player(self.trace, self.header)
        return daemon

    def unit(self, config=BARE):
        """The same for the installed unit, with an empty state folder."""
        self.header = self.chip()
        if config is not None:
            CONFIG.write_text(config)
        sh(f"mkdir -p {STATE}; mount --bind {self.folder()} {STATE}; udevadm settle")
        self.addCleanup(sh, f"systemctl stop simond; umount -l {STATE}; rm -f {CONFIG}")
        sh("systemctl start simond")
        time.sleep(2.5)
        self.player = Player(self.trace, self.header)

    def reload(self, config):
        CONFIG.write_text(config)
        sh("systemctl reload simond; sleep 0.5")

    def levels(self, line, since=0):
        """Each level written to a line of the header."""
        return [level for _, _, level in self.trace.writes(self.header, [line], since)]

    def digits(self):
        """What the TM1637 shows. It is rewritten every minute."""
        time.sleep(0.05)
        writes = self.trace.writes(self.header, [CLOCK, DATA], time.monotonic() - 65)
        return wire.tm1637(writes, CLOCK, DATA)[0]

    def dispense(self, roll):
        """Feeds a ticket for each quarter of a second that the motor runs. Returns how many."""
        fed = 0
        while fed < roll and self.header.level(MOTOR):
            time.sleep(0.2)
            if self.header.level(MOTOR):
                self.header.tap(NOTCH, 0.04, 0.01)
                fed += 1
        return fed

    def assert_pitches(self, heard, pads):
        self.assertEqual(len(heard), len(pads), heard)
        for pitch, pad in zip(heard, pads):
            self.assertAlmostEqual(pitch, PITCHES[pad], delta=2)
