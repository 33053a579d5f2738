"""A buzzer, measured at its pin."""

import subprocess
import time

from cabinet import BUTTONS, EXAMPLES, PITCHES, UNIT, CabinetCase, sh
from harness import until

PIN = 26
BREADBOARD = (EXAMPLES / "breadboard.ini").read_text().replace("steps = 10", "steps = 3")


class Buzzer(CabinetCase):
    def pitch_between(self, start, end):
        rises = [when for when, _, level in self.trace.writes(self.header, [PIN], start)
                 if level and when < end]
        return (len(rises) - 1) / (rises[-1] - rises[0])

    def test_a_game_is_won_by_it_alone_in_tune_under_two_cpu_hogs(self):
        self.unit(BREADBOARD)
        self.player.push(BUTTONS[0])
        self.player.play([1])
        # Only for one note: with no idle time to skip, the guest's clock is very slow.
        until(lambda: self.player.trace.writes(self.header, self.player.lamps,
                                               self.player.since + 0.5), step=0.01)
        hogs = [subprocess.Popen(["timeout", "0.3", "sh", "-c", "while :; do :; done"])
                for _ in range(2)]
        flashes = self.player.watch(2)
        self.assertEqual([hog.wait() for hog in hogs], [124, 124])
        self.player.answer([pad for pad, _, _ in flashes])
        flashes += self.player.watch(3)
        self.player.answer([pad for pad, _, _ in flashes[2:]])
        UNIT.wait(phase="won", faults=[])
        for pad, on, off in flashes:
            self.assertAlmostEqual(self.pitch_between(on, off) / (4 * PITCHES[pad]), 1, delta=0.01)
        UNIT.wait(phase="idle")
        time.sleep(2)  # for the tune of a new best score
        self.assertEqual(self.header.level(PIN), 0)

        UNIT.ask("volume 0")
        time.sleep(2)
        since = time.monotonic()
        self.player.push(BUTTONS[0])
        self.player.watch(1)
        self.assertEqual(self.levels(PIN, since), [])

    def test_an_active_one_is_only_switched_beside_a_card_and_a_crash_silences_it(self):
        self.cards()
        self.unit(BREADBOARD.replace("GPIO26", "GPIO26 active-low\ntype = active"))
        self.assertEqual((UNIT.device("sound")["state"], self.header.level(PIN)), ("ok", 1))
        self.player.push(BUTTONS[0])
        pad, = self.player.series(1)
        since = time.monotonic()
        self.header.set(BUTTONS[pad], True)
        time.sleep(0.5)
        self.assertEqual(self.levels(PIN, since), [0])
        sh("systemctl kill --kill-whom=main -s KILL simond")
        time.sleep(0.8)
        self.assertEqual(set(self.levels(PIN, since)[1:]), {1})
