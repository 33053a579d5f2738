"""Lines on other chips, and lines that cannot be had."""

import time

from cabinet import BARE, START, CabinetCase, Player, stalled

OUTPUT_LATCH = 0x14


class Chips(CabinetCase):
    def test_case_4_a_held_line_is_named_with_its_key_and_its_holder(self):
        hog = {"name": "heater", "direction": "output-low"}
        self.chip("pinctrl-bcm2711", 58, {23: hog})
        message = self.daemon(BARE).start().fault("E2")
        self.assertIn("pad 2's lamp (GPIO23) is held by 'heater'", message)

    def test_two_mcp23017s_are_told_apart_by_their_devices(self):
        bus = self.i2c(0x20, 0x21)
        first, second = bus.expander(0x20), bus.expander(0x21)
        daemon = self.cabinet("[classic]\nsequence = 1, 2\nfirst_round = 2\n"
                              f"[pad 1]\nlamp = {first}:3\n[pad 2]\nlamp = {second}:3\n" + BARE)
        daemon.ask("start")
        for wait, wanted in [(1, [8, 0]), (0.7, [0, 8]), (1, [0, 0])]:
            time.sleep(wait)
            self.assertEqual([bus.read(chip, OUTPUT_LATCH) for chip in (0x20, 0x21)], wanted)
        daemon.stop()

        for config, words in [("lamp = mcp23017:3", f"by its device, {first} or {second}"),
                              (f"button = {first}:0", "has no interrupt line")]:
            daemon = self.daemon(f"[pad 1]\n{config}\n" + BARE).start()
            self.assertIn(words, daemon.fault("E2"))
            daemon.stop()

    def test_buttons_on_another_chip_play(self):
        panel = self.chip("panel", 8)
        daemon = self.cabinet("".join(f"[pad {n + 1}]\nbutton = panel:{n}\n" for n in range(4))
                              + f"[controls]\nstart = {panel.device}:7\n" + BARE)
        player = Player(self.trace, panel, range(4), lamp_chip=self.header)
        player.push(7)
        player.play([1, 2, 3])
        self.assert_has(daemon.status(), completed=3, faults=[])

    def test_a_stuck_bus_does_not_stall_the_game(self):
        slow = self.chip("slow", 8)
        daemon = self.cabinet("[outputs]\nstrict_lamp = slow:0\nstart_lamp = slow:1\n" + BARE)
        with stalled(daemon.process.pid, "expanders"):
            daemon.ask("strict")
            self.player.push(START)
            self.player.play([1, 2])
            self.assertEqual((daemon.status()["completed"], slow.level(0)), (2, 0))
        time.sleep(0.1)
        self.assertEqual((slow.level(0), slow.level(1)), (1, 0))
