"""Long runs, on the virtual clock: ./dev soak"""

import os
import random
import time
from pathlib import Path

import audio
import test_storms
import test_systemd
from cabinet import BUTTONS, START, STRICT, CabinetCase, Player

HOUR = 3600
CONFIG = ("[classic]\nsteps = 3\nlives = 2\n[audio]\nlatency = 100ms\nsleep_after = 1s\n"
          "[display]\ndriver = ht16k33\nbus = {bus}\n")


def footprint(pid):
    """Memory of its own in KiB, descriptors and threads."""
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return (int(status["RssAnon"].split()[0]), len(os.listdir(f"/proc/{pid}/fd")),
            int(status["Threads"]))


class LongStorm(test_storms.Storms):
    SECONDS = 60


class TwentyCrashes(test_systemd.Crashes):
    COUNT = 20


class Soak(CabinetCase):
    def begin(self):
        self.cards()
        self.bus = self.i2c(0x70)
        self.dice = random.Random(1)
        self.simond = self.cabinet(CONFIG.format(bus=self.bus.number))

    def wins(self, player):
        player.play([1, 2, 3])
        self.assertEqual(self.simond.status()["phase"], "won")

    def errs(self, player):
        for _ in range(2):
            player.answer([(player.series(1)[0] + 1) % 4])
        self.assertEqual(self.simond.status()["phase"], "lost")

    def mashes(self, player):
        for _ in range(50):
            self.header.tap(self.dice.choice(BUTTONS + [START, STRICT]), self.dice.random() / 9)

    def walks_away(self, player):
        player.series(1)

    def leans_on_a_pad(self, player):
        self.header.tap(BUTTONS[0], hold=30)

    def loses_the_sound(self, player):
        time.sleep(1)
        audio.unplug()
        player.play([1, 2])
        audio.plug()

    def loses_the_header(self, player):
        self.header.unplug()
        time.sleep(20)
        self.header.plug()

    def reloads(self, player):
        self.simond.process.send_signal(1)

    def test_a_busy_day(self):
        self.begin()
        visitors = [self.wins, self.errs, self.mashes, self.walks_away, self.leans_on_a_pad,
                    self.loses_the_sound, self.loses_the_header, self.reloads]
        footprints = []
        for hour in range(1, 25):
            end = time.monotonic() + HOUR
            for visit in self.dice.sample(visitors, len(visitors)):
                self.trace.history.clear()
                player = Player(self.trace, self.header)
                player.push(START)
                visit(player)
                time.sleep(200)
                self.assert_has(self.simond.status(), phase="idle", faults=[])
            time.sleep(end - time.monotonic())
            footprints.append(footprint(self.simond.process.pid))
            print(f"     hour {hour}: KiB, descriptors, threads {footprints[-1]}")
        memory, descriptors, threads = zip(*footprints[3:])
        self.assertLess(max(memory) - memory[0], 64)
        self.assertEqual((len(set(descriptors)), len(set(threads))), (1, 1))

    def test_an_idle_day_writes_nothing_and_logs_nothing(self):
        def traces():
            files = [self.simond.state, *self.simond.state.iterdir()]
            return self.simond.log(), [(file, file.stat().st_mtime_ns) for file in files]

        self.begin()
        before = traces()
        for hour in range(4, 25, 4):
            time.sleep(4 * HOUR)
            print(f"     hour {hour}")
        self.assertEqual(traces(), before)
        self.assert_has(self.simond.status(), mode="attract", faults=[])
