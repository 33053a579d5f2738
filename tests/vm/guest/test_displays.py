"""What reaches each kind of display, decoded."""

import re
import time
from pathlib import Path

import wire
from buses import I2C
from cabinet import BARE, CLOCK, DATA, EXAMPLES, NO_SOUND, CabinetCase
from harness import run, until

LOAD = 4
TWELVE = "[classic]\nfirst_round = 12\nstrict = yes\n" + NO_SOUND
NAMES = {CLOCK: "c", DATA: "d", LOAD: "l"}
SPI = "spi:clk=c:mosi=d:cs=l"


class Displays(CabinetCase):
    def showing_12(self, display):
        daemon = self.cabinet(f"{TWELVE}[display]\n{display}\n")
        daemon.ask("start")
        time.sleep(0.1)
        return daemon

    def rewrite(self, seconds=5):
        """What is sent while the count does not change."""
        since = time.monotonic()
        time.sleep(seconds)
        return self.trace.writes(self.header, NAMES, since)

    def test_a_tm1637_is_checked_with_one_byte_and_rewritten_whole_each_minute(self):
        self.showing_12("brightness = 50%\n[cabinet]\nabandon = off")
        time.sleep(1)
        self.assertEqual(wire.tm1637_transactions(self.rewrite(), CLOCK, DATA), [[0x8C]])
        self.assertEqual(wire.tm1637(self.rewrite(65), CLOCK, DATA), ("= 12", 4))

    def test_digits_in_another_order(self):
        for order, registers in [("reversed", "21   ="), ("3, 2, 1, 6, 5, 4", "  =21 ")]:
            daemon = self.showing_12(f"digits = 6\norder = {order}")
            self.assertEqual(self.digits(), registers)
            daemon.stop()
            self.header.unplug()

    def test_a_lone_digit_shows_two_characters_in_turn_and_a_small_count_steadily(self):
        def shown():
            sent = wire.tm1637_transactions(self.rewrite(), CLOCK, DATA)
            return "".join(wire.characters(data[1:]) for data in sent if data[0] == 0xC0)
        daemon = self.showing_12("digits = 1")
        self.assertIn("1 2 1 2 1 2 ", shown())
        daemon.ask("solve")
        time.sleep(0.1)
        self.assertEqual(self.digits(), "0")
        self.assertEqual(set(shown()) - {"0"}, {"-"})

    def test_dio_is_pulled_up_so_that_a_missing_tm1637_cannot_seem_to_answer(self):
        self.header = self.chip()
        daemon = self.daemon(NO_SOUND).start()
        time.sleep(1)
        self.assertEqual(Path(f"{self.header.sysfs}/sim_gpio{DATA}/pull").read_text(), "pull-up\n")
        # A simulated line does not rise by itself when it is let go, so it is held high.
        with self.header.held_high(DATA):
            self.assertIn("the TM1637 does not answer", daemon.fault("E4", 5))

    def test_a_display_that_cannot_answer_is_not_called_ok(self):
        daemon = self.showing_12(f"driver = max7219\nload = {LOAD}")
        self.assertEqual(daemon.device("display")["state"], "cannot be checked")

    def test_a_max7219_is_rewritten_whole_and_sigrok_agrees(self):
        self.showing_12(f"driver = max7219\nload = {LOAD}")
        writes = self.rewrite()
        self.assertEqual(wire.max7219(wire.latched(writes, *NAMES)), ("=     12", 12))
        said = wire.sigrok(writes, NAMES, SPI + ",max7219", "max7219")
        self.assertLessEqual({"Digit 1: 6D", "Digit 2: 30", "Digit 3: 00", "Intensity: 12",
                              "Shutdown: off", "Scan limit: 8"}, set(said))

    def test_a_74hc595_chain_of_either_polarity_and_sigrok_agrees(self):
        for common, invert in [("cathode", 0), ("anode", 0xFF)]:
            daemon = self.showing_12(f"driver = 74hc595\nload = {LOAD}\ncommon = {common}")
            writes = self.rewrite()
            far_first = int(wire.latched(writes, *NAMES)[-1], 2).to_bytes(2, "big")
            self.assertEqual(wire.characters(byte ^ invert for byte in far_first), "12")
            said = wire.sigrok(writes, NAMES, SPI, "spi=mosi-data")
            self.assertEqual(said[-2:], [f"{0x06 ^ invert:02X}", f"{0x5B ^ invert:02X}"])
            daemon.stop()
            self.header.unplug()

    def test_direct_segments_of_either_polarity_are_dark_before_and_after(self):
        digits = [[2, 3, 4, 7, 8, 9, 10], [11, 17, 18, 19, 20, 21, 27]]
        pins = "".join(f"digit{n} = {str(pins)[1:-1]}\n" for n, pins in enumerate(digits, 1))
        for common, dark in [("cathode", 0), ("anode", 1)]:
            since = time.monotonic()
            daemon = self.showing_12(f"driver = segments\ncommon = {common}\n{pins}")
            shown = [sum((self.header.level(line) ^ dark) << i for i, line in enumerate(digit))
                     for digit in digits]
            self.assertEqual(wire.characters(shown), "12")
            daemon.stop()
            levels = self.levels(3, since)
            self.assertEqual((levels[0], levels[-1]), (dark, dark))
            self.header.unplug()

    def ram(self, bus):
        return wire.characters(bus.read(0x70, at) for at in (0, 2, 6, 8))

    def test_a_scrambled_ht16k33_is_right_again_within_5_s(self):
        bus = self.i2c(0x70)
        self.showing_12(f"driver = ht16k33\nbus = {bus.number}")
        self.assertEqual(self.ram(bus), "= 12")
        for at in range(16):
            bus.write(0x70, at, 0x55)
        events = Path("/sys/kernel/tracing/instances/smbus")
        events.mkdir()
        self.addCleanup(events.rmdir)
        (events / "events/smbus/smbus_write/enable").write_text("1")
        time.sleep(5)
        commands = re.findall(r"c=(\w+) BYTE ", (events / "trace").read_text())
        self.assertEqual(set(commands), {"21", "81", "ec"})
        self.assertEqual((self.ram(bus), bus.read(0x70, 4)), ("= 12", 0))

    def test_play_goes_on_while_an_ht16k33_does_not_answer(self):
        bus = self.i2c(0x71)
        daemon = self.showing_12(f"driver = ht16k33\nbus = {bus.number}")
        self.assertIn("no HT16K33 answers at 0x70", daemon.fault("E4"))
        daemon.wait(phase="response")
        time.sleep(20)
        daemon.ask("strict")
        until(lambda: run("rmmod", "i2c-stub").returncode == 0)
        I2C(0x70)
        time.sleep(5)
        self.assertEqual(self.ram(bus), "  12")
        self.assert_has(daemon.status(), phase="response", faults=[])


class Pixels(CabinetCase):
    def colors(self, spidev, transfer):
        self.assertTrue(96 <= len(transfer) <= 4096)
        values = wire.ws2812(transfer, spidev.settings["hertz"])
        return list(zip(values[::3], values[1::3], values[2::3]))

    def test_a_latch_leads_each_frame_and_the_timing_suits_old_and_new_parts(self):
        spidev = self.spidev()
        daemon = self.cabinet(f"[pixels]\ndevice = {spidev.PATH}\nper_pad = 80\n" + BARE)
        self.assertEqual(daemon.device("pixels")["state"], "cannot be checked")
        step, highs = 1e6 / spidev.settings["hertz"], set()
        for transfer in spidev.transfers:
            bits = "".join(f"{byte:08b}" for byte in transfer)
            self.assertGreaterEqual(bits.index("1") * step, 300)
            highs |= {len(high) * step for high in re.findall("1+", bits)}
        zero, one = sorted(highs)
        self.assertTrue(0.25 <= zero <= 0.38 and 0.65 <= one <= 0.95, highs)

    def test_no_paid_game_starts_while_the_only_lamps_have_failed(self):
        daemon = self.cabinet("[cabinet]\ncoins_per_game = 1\n[pixels]\ndevice = /dev/spidev0.0"
                              + BARE)
        daemon.ask("coin")
        self.assertFalse(daemon.ask("start")["ok"])
        self.spidev()
        daemon.wait(5, faults=[], credits=1)
        self.assertTrue(daemon.ask("start")["ok"])
        daemon.stop()

    def test_each_pad_has_its_colour_in_the_order_and_brightness_set(self):
        spidev = self.spidev()
        daemon = self.cabinet("[classic]\nsequence = 2\n[pad 2]\ncolor = #ff8010\n[pixels]\n"
                              f"device = {spidev.PATH}\nper_pad = 111\nbrightness = 50\n" + BARE)
        daemon.ask("start")
        time.sleep(1)
        self.assert_has(spidev.settings, mode=0, bits=8)
        self.assertEqual(self.colors(spidev, spidev.transfers[-1]),
                         [(0, 0, 0)] * 111 + [(64, 127, 8)] * 111 + [(0, 0, 0)] * 222)
        daemon.stop()
        self.assertEqual(set(self.colors(spidev, spidev.transfers[-1])), {(0, 0, 0)})

    def test_the_grid_example_shows_the_colours_of_the_frame(self):
        spidev = self.spidev()
        example = (EXAMPLES / "grid.ini").read_text()
        daemon = self.cabinet(example + "[pixels]\norder = rgb\nbrightness = 100\n" + NO_SOUND)
        daemon.ask("start")
        daemon.wait(phase="response", faults=[])
        wanted = [tuple(value * pad["level"] // 255 for value in bytes.fromhex(pad["color"][1:]))
                  for pad in daemon.ask("frames")["pads"]]
        self.assertEqual(self.colors(spidev, spidev.transfers[-1]), wanted)
        self.assertGreater(len(set(wanted)), 8)
