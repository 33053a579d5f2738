"""Real contacts and real wires."""

import os
import signal
import time

from cabinet import BARE, BUTTONS, START, CabinetCase, Player, sh
from harness import SIMOND

ALL_ONES = "[classic]\nsequence = 1, 1, 1, 1, 1\nfirst_round = 5\n"
COIN = 20
PAID = (f"[cabinet]\ncoins_per_game = 1\n[controls]\ncoin = {COIN}\n"
        "[classic]\nlives = 1\ntimeout = 1s\n")


class Buttons(CabinetCase):
    def in_response(self, config=""):
        daemon = self.cabinet(ALL_ONES + config + BARE)
        self.player.push(START)
        self.player.watch(5)
        return daemon

    def pulses(self, lines, widths, gap):
        pulls = [self.header.pull(line) for line in lines]
        for width in widths:
            for level, wait in [(b"pull-down", width), (b"pull-up", gap)]:
                for pull in pulls:
                    os.write(pull, level)
                time.sleep(wait)
        for pull in pulls:
            os.close(pull)

    def test_the_header_is_found_by_label_behind_other_chips(self):
        others = 0
        for number, label in [(0, "pinctrl-bcm2835"), (4, "pinctrl-bcm2711"), (15, "pinctrl-rp1")]:
            while others < number:
                others += bool(self.chip(f"other{others}", 32))
            header = self.chip(label)
            self.assertEqual(header.name, f"gpiochip{number}")
            os.symlink(header.name, "/dev/gpiochip99")
            daemon = self.daemon(BARE).start()
            player = Player(self.trace, header)
            player.push(START)
            player.play([1])
            self.assertEqual(daemon.status()["completed"], 1)
            daemon.stop()
            os.unlink("/dev/gpiochip99")
            header.unplug()

    def test_chatter_on_both_edges_of_a_hold_is_one_press(self):
        daemon = self.in_response()
        self.pulses(BUTTONS[:1], [0.0004] * 5 + [1] + [0.0004] * 5, gap=0.0005)
        self.assertEqual(daemon.status()["progress"], 1)

    def test_two_taps_120_ms_apart_are_two_presses(self):
        daemon = self.in_response()
        self.pulses(BUTTONS[:1], [0.06, 0.06], gap=0.06)
        self.assertEqual(daemon.status()["progress"], 2)

    def test_spikes_on_one_or_all_inputs_are_no_presses(self):
        daemon = self.in_response()
        for lines in [BUTTONS[:1], BUTTONS + [START]]:
            self.pulses(lines, [0.00005, 0.0005, 0.002, 0.004], gap=0.05)
        self.assert_has(daemon.status(), phase="response", progress=0, round=5)

    def test_short_pulses_and_mains_hum_buy_no_credit(self):
        daemon = self.cabinet(PAID + BARE)
        self.pulses([COIN], [0.006, 0.009, 0.012, 0.014], gap=0.1)
        self.pulses([COIN], [0.01] * 50, gap=0.01)
        self.assertEqual(daemon.status()["credits"], 0)
        self.pulses([COIN], [0.02] * 10, gap=0.02)
        self.assertEqual(daemon.status()["credits"], 10)

    def test_coins_that_come_during_a_stall_are_counted_or_their_loss_is_logged(self):
        daemon = self.cabinet(PAID + BARE)
        daemon.process.send_signal(signal.SIGSTOP)
        self.pulses([COIN], [0.03] * 20, gap=0.03)
        daemon.process.send_signal(signal.SIGCONT)
        time.sleep(1)
        deep_queue = "libgpiod.so.3" in sh(f"ldd {SIMOND}")
        self.assertEqual((daemon.status()["credits"], "some coins may be lost" in daemon.log()),
                         (20, False) if deep_queue else (8, True))

    def test_a_flapping_pad_spends_no_credit_without_pad_starts(self):
        daemon = self.cabinet("[cabinet]\npad_starts = no\n" + PAID + BARE)
        daemon.ask("coin")
        self.pulses(BUTTONS[:1], [0.008] * 10, gap=0.5)
        self.assert_has(daemon.status(), credits=1, phase="idle")
        self.player.push(START)
        self.assertEqual(daemon.status()["credits"], 0)

    def test_always_on_is_active_from_start_to_stop_even_asleep(self):
        daemon = self.cabinet(BARE + "[outputs]\nalways_on = GPIO4, GPIO20 active-low")
        daemon.ask("sleep")
        time.sleep(5)
        self.assertEqual((self.levels(4), self.levels(20)), ([0, 1], [1, 0]))
        daemon.stop()
        self.assertEqual((self.levels(4), self.levels(20)), ([0, 1, 0], [1, 0, 1]))
