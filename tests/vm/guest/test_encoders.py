"""USB encoders and keyboards, read by the sandboxed unit."""

import os
import signal
import time
from pathlib import Path

from cabinet import BARE, EXAMPLES, UNIT, CabinetCase, Player, stalled, unit_property
from encoder import ABS_X, EV_ABS, EV_KEY, KEY_A, KEY_Z, TRIGGER, ZERO_DELAY, Encoder
from harness import until

MIXED = (BARE + "[pad 1]\nbutton = input1:BTN_TRIGGER\n[pad 2]\nbutton = input1:ABS_X-\n"
         "[pad 3]\nbutton = input1:ABS_X+\n")


def presses():
    return [UNIT.ask("stats")["buttons"][f"pad {pad}"]["presses"] for pad in (1, 2, 3, 4)]


class Encoders(CabinetCase):
    def encoder(self, *description):
        encoder = Encoder(*description)
        self.addCleanup(encoder.unplug)
        return encoder

    def test_the_kit_is_replugged_on_the_way_to_a_win(self):
        self.cards()
        kit = self.encoder()
        self.unit((EXAMPLES / "usb-kit.ini").read_text() + "[classic]\nsteps = 3")
        player = Player(self.trace, kit, range(TRIGGER, TRIGGER + 4), lamp_chip=self.header)
        player.push(TRIGGER + 4)
        player.play([1])
        kit.set(TRIGGER, True)
        kit.unplug()
        self.assertIn("[input 1], a joystick or gamepad, is unplugged", UNIT.fault("E2", 1))
        self.assert_has(UNIT.status(), phase="idle", interrupted=True)
        time.sleep(15)
        self.assertEqual(list(UNIT.faults()), ["E2"])
        kit.plug()
        UNIT.wait(2, faults=[])
        player.push(TRIGGER + 4)
        player.play([1, 2, 3])
        UNIT.wait(phase="won")

    def test_a_search_that_ends_after_a_reload_releases_the_encoder_that_it_found(self):
        self.unit(MIXED)
        UNIT.fault("E2")
        with stalled(int(unit_property("MainPID")), "encoders"):
            time.sleep(2)
            kit = self.encoder()
            self.reload(BARE)
            UNIT.wait(faults=[])
        time.sleep(1)
        self.reload(MIXED)
        until(lambda: "DragonRise" in UNIT.device("encoders").get("detail", "")
              and not UNIT.faults(), 3)
        kit.tap(TRIGGER)
        self.assertEqual(presses()[0], 1)

    def test_a_stick_mixes_with_gpio_and_nothing_else_hears_it(self):
        kit = self.encoder()
        node, = Path("/dev/input").glob("event*")
        other = os.open(node, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, other)
        self.unit(MIXED)
        for value in [120, 135, 0, 70, 50, 127, 255, 0, 127]:
            kit.send(EV_ABS, ABS_X, value)
            time.sleep(0.05)
        for value in [1, 2, 2, 0]:
            kit.send(EV_KEY, TRIGGER, value)
            time.sleep(0.05)
        self.header.tap(13)
        self.assertEqual(presses(), [1, 2, 1, 1])
        self.assertRaises(BlockingIOError, os.read, other, 24)

    def test_two_presses_in_one_report_both_count(self):
        kit = self.encoder()
        self.unit(MIXED)
        kit.send(EV_KEY, TRIGGER, 1, EV_ABS, ABS_X, 0)
        time.sleep(0.05)
        self.assertEqual(presses(), [1, 1, 0, 0])

    def test_a_stalled_daemon_goes_by_the_kernels_times_and_recovers_from_dropped_events(self):
        kit = self.encoder()
        self.unit(MIXED)
        pid = int(unit_property("MainPID"))
        os.kill(pid, signal.SIGSTOP)
        for _ in range(3):
            kit.tap(TRIGGER)
        os.kill(pid, signal.SIGCONT)
        until(lambda: presses()[0] == 3, 2)
        kit.set(TRIGGER, True)
        time.sleep(0.1)
        os.kill(pid, signal.SIGSTOP)
        kit.set(TRIGGER, False)
        for closed in [True, False] * 500:
            kit.set(TRIGGER + 9, closed)
        os.kill(pid, signal.SIGCONT)
        time.sleep(12)
        kit.tap(TRIGGER)
        self.assertEqual((presses()[0], UNIT.faults()), (5, {}))

    def test_auto_takes_no_keyboard_and_the_fault_spells_what_is_there(self):
        keyboard = self.encoder("Ultimarc  I-PAC", [KEY_A, KEY_Z, TRIGGER])
        self.encoder("Ultimarc I-PAC mouse", [0x110])
        config = BARE + "[pad 1]\nbutton = input1:KEY_Z\n"
        self.unit(config)
        self.assertIn('device = "Ultimarc I-PAC" or "Ultimarc I-PAC mouse"', UNIT.fault("E2"))
        self.reload(config + '[input 1]\ndevice = "Ultimarc I-PAC"')
        UNIT.wait(faults=[])
        keyboard.tap(KEY_Z)
        self.assertEqual(presses()[0], 1)
        UNIT.ask("reset")
        self.reload(config.replace("KEY_Z", "KEY_Q") + "[input 1]\ndevice = i-pac")
        self.assertIn("has no input1:KEY_Q", UNIT.fault("E2"))

    def test_two_of_a_kind_are_told_apart_by_path(self):
        first, second = self.encoder(ZERO_DELAY), self.encoder(ZERO_DELAY)
        self.unit(BARE + "[pad 1]\nbutton = input1:BTN_TRIGGER\n"
                  "[pad 2]\nbutton = input2:BTN_TRIGGER\n"
                  f"[input 2]\ndevice = {min(Path('/dev/input').glob('event*'))}")
        for encoder in first, first, second:
            encoder.tap(TRIGGER)
        self.assertEqual(presses(), [1, 2, 0, 0])
