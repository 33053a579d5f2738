"""Lines on other chips, and lines that cannot be had."""

import time

from cabinet import BARE, START, CabinetCase, Player, stalled

DIRECTION, LEVELS, OUTPUT_LATCH = 0x00, 0x12, 0x14
LATCHED = "[outputs]\nwin_hold = until-reset\n"


class Chips(CabinetCase):
    def test_a_held_line_is_named_with_its_key_and_its_holder(self):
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
            self.assertIn("stopped answering", daemon.fault("E2", 10))
            self.assertEqual((daemon.status()["completed"], slow.level(0)), (2, 0))
        time.sleep(0.1)
        self.assertEqual((slow.level(0), slow.level(1)), (1, 0))
        self.assertEqual(daemon.faults(), {})

    def test_a_chip_of_outputs_is_missed_and_its_latch_is_restored(self):
        relays = self.chip("relays", 8)
        daemon = self.cabinet(LATCHED + "win = relays:0\n" + BARE)
        daemon.ask("solve")
        time.sleep(9)
        relays.unplug()
        self.assertIn("[outputs] win (relays:0)", daemon.fault("E2", 5))
        time.sleep(30)
        relays.plug()
        daemon.wait(5, faults=[], win_output=True)
        self.assertEqual(relays.level(0), 1)

    def test_a_held_line_costs_only_itself(self):
        hog = {"name": "heater", "direction": "output-low"}
        self.header = self.chip("pinctrl-bcm2711", 58, {19: hog, 23: hog})
        daemon = self.daemon("[outputs]\nstart_lamp = 19\nwin = 20\n"
                             "[classic]\nfirst_round = 20" + BARE).start()
        self.assertIn("[outputs] start_lamp (GPIO19)", daemon.fault("E2"))
        time.sleep(2.5)
        player = Player(self.trace, self.header)
        player.push(START)
        self.assertNotIn(1, player.play([20]))
        self.assertEqual(self.header.level(20), 1)

    def test_an_mcp23017_that_browns_out_is_noticed_and_set_up_again(self):
        bus = self.i2c(0x20)
        daemon = self.cabinet(f"{LATCHED}win = {bus.expander(0x20)}:0\n" + BARE)
        bus.write(0x20, LEVELS, 1)
        daemon.ask("solve")
        time.sleep(5)
        self.assertEqual((daemon.faults(), bus.read(0x20, DIRECTION) & 1), ({}, 0))
        for register, value in [(DIRECTION, 0xFF), (LEVELS, 0), (OUTPUT_LATCH, 0)]:
            bus.write(0x20, register, value)
        self.assertIn("no longer driven", daemon.fault("E2", 5))
        bus.write(0x20, LEVELS, 1)
        daemon.wait(5, faults=[])
        self.assertEqual((bus.read(0x20, DIRECTION) & 1, bus.read(0x20, OUTPUT_LATCH)), (0, 1))
