"""Classic, through the lines alone."""

import time

import audio
from cabinet import BUTTONS, NO_SOUND, START, STRICT, CabinetCase

NOTES = [0.6] * 4 + [0.48] * 4 + [0.38] * 4 + [0.28] * 8


class Classic(CabinetCase):
    def test_twenty_rounds_on_schedule_with_the_count_on_the_digits(self):
        self.cards()
        daemon = self.cabinet("")
        player, before, worst = self.player, [], 0
        self.assertEqual(self.digits(), "  --")
        player.push(START)
        for length, note in enumerate(NOTES, 1):
            flashes = player.watch(length)
            for step, (_, on, off) in enumerate(flashes):
                due = flashes[0][1] + step * (note + 0.1)
                worst = max(worst, abs(on - due), abs(off - due - note))
            series = [pad for pad, _, _ in flashes]
            self.assertEqual(series[:-1], before)
            self.assertEqual(self.digits(), f"  {length:02}")
            player.answer(series)
            before = series
        self.assertLess(worst, 0.003)
        self.assert_has(daemon.status(), phase="won", completed=20, faults=[])
        time.sleep(5)
        self.assertEqual(self.digits(), "  20")

    def test_each_pad_is_heard_at_its_pitch_in_playback_and_when_pressed(self):
        self.cards()
        self.cabinet("[classic]\nsequence = 1, 2, 3, 4, 1\nfirst_round = 4\n")
        recording = audio.Recording()
        self.player.push(START)
        self.player.play([4])
        self.assert_pitches(recording.pitches(), [0, 1, 2, 3] * 2)

    def test_a_mistake_repeats_the_series_and_in_strict_mode_starts_again(self):
        self.cabinet(NO_SOUND)
        player = self.player
        player.push(BUTTONS[0])
        player.play([1, 2, 3])
        series = player.series(4)
        player.answer([(series[0] + 1) % 4])
        self.assertEqual(self.digits(), "  Er")
        self.assertEqual(player.series(4), series)

        player.push(STRICT)
        self.assertEqual(self.digits(), "= 04")
        player.answer([(series[0] + 1) % 4])
        player.watch(1)
        time.sleep(3)
        self.assertEqual((len(player.flashes()), self.digits()), (1, "= 01"))

    def test_a_restart_in_mid_playback_leaves_no_stray_flash(self):
        self.cabinet(NO_SOUND)
        player = self.player
        player.push(START)
        player.play([1, 2, 3])
        time.sleep(1.6)
        self.assertTrue(any(self.header.level(lamp) for lamp in player.lamps))
        pushed = time.monotonic()
        player.push(START)
        self.assertFalse(any(self.header.level(lamp) for lamp in player.lamps))
        time.sleep(5)
        (_, on, _), = player.flashes()
        self.assertAlmostEqual(on - pushed, 0.805, delta=0.003)
