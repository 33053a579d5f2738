"""Each installed example, played through as its visitors would."""

import ctypes
import time

from cabinet import (BARE, MOTOR, NO_SOUND, NOTCH, START, STATE, STRICT, UNIT, CabinetCase, Player,
                     example, sh)
from harness import SHORT_GAME, until


class Examples(CabinetCase):
    def test_museum(self):
        service, start_lamp = 26, 9
        self.unit(example("museum"))
        player = self.player
        time.sleep(18)
        self.assertEqual(len({pad for pad, _, _ in player.flashes()}), 4)
        player.ignores_cheers = True
        player.answer([2])
        player.play(range(1, 9))
        UNIT.wait(phase="idle")
        self.assertEqual(self.digits(), "  08")
        time.sleep(15.5)
        self.assertEqual((self.digits(), self.header.level(start_lamp)), ("  HI", 1))
        time.sleep(1)
        self.assertEqual(self.digits(), "  08")

        player.push(START)
        player.play([1])
        UNIT.wait(interrupted=True)

        self.header.set(service, True)
        time.sleep(0.1)
        player.push(START)
        player.answer([1, 1])
        self.assertEqual(self.digits(), "  55")
        self.header.set(service, False)
        UNIT.wait(mode="play", volume=55)

    def test_hours_follow_a_clock_that_is_set_late_and_jumps(self):
        """The guest is made to look like a Pi, whose clock is unset until the network sets it."""
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        self.addCleanup(sh, "umount /sys/firmware; rm -rf /run/systemd/timesync")
        sh("mount -t tmpfs tmpfs /sys/firmware; mkdir /sys/firmware/devicetree;"
           "date -us '2027-03-27 03:00'")
        self.unit(NO_SOUND + "[hours]\nopen = 17:00-02:30\ntimezone = Europe/London")
        UNIT.wait(hours="clock not set", mode="play", faults=[])
        self.assertIn("staying awake", sh("journalctl -u simond -n 20"))
        sh("mkdir /run/systemd/timesync; touch /run/systemd/timesync/synchronized")
        for when, mode in [("03-27 03:00", "asleep"), ("03-27 16:59:58", "play"),
                           ("03-28 01:29:58", "asleep"), ("03-28 15:59:58", "play")]:
            sh(f"date -us '2027-{when}'")
            UNIT.wait(7, mode=mode)
            self.assertEqual(self.digits(), "  --" if mode == "play" else "    ")

    def test_a_clock_that_the_kernel_calls_synchronised_is_trusted_from_the_sandbox(self):
        def set_error(microseconds):
            timex = (ctypes.c_long * 26)(0x4, 0, 0, microseconds)  # ADJ_MAXERROR
            self.assertGreaterEqual(ctypes.CDLL(None).adjtimex(timex), 0)
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        self.addCleanup(sh, "umount /sys/firmware")
        sh("mount -t tmpfs tmpfs /sys/firmware; mkdir /sys/firmware/devicetree; date -s 2027-01-01")
        self.unit(BARE + "[hours]\nopen = closed")
        UNIT.wait(hours="clock not set")
        set_error(1000)
        UNIT.wait(hours="closed", mode="asleep")

    def test_escape_room(self):
        relay, hint, reset, solve, enable = 7, 9, 10, 11, 26
        lamps = [22, 23, 24, 25, 17]
        # The earlier puzzle's contact must stay as it is when a new daemon requests its line.
        self.unit(example("escape-room").replace("GPIO26", "GPIO26 active-high no-pull"))
        sh("systemctl reload simond; sleep 1; systemctl restart simond; sleep 3")
        player = Player(self.trace, self.header, [5, 6, 12, 13, 16], lamps)
        player.ignores_cheers = True
        player.answer([0])
        self.assertEqual(self.trace.flashes(self.header, lamps, 0), [])
        self.header.set(enable, False)
        UNIT.wait(mode="play")
        player.answer([0])
        player.play([3])

        sh("systemctl kill --kill-whom=main -s KILL simond; sleep 4")
        UNIT.wait(mode="play", phase="idle")
        player.answer([0])
        forgotten = player.series(5)
        player.push(hint)
        self.assertEqual(player.play([5]), forgotten)
        series = player.series(7)
        self.assertEqual(series, [2, 0, 4, 1, 3, 0, 2])
        player.answer(series[:-1])
        self.assertEqual(set(self.levels(relay)), {1})

        self.header.tap(player.buttons[series[-1]], hold=0.02, then=0)
        self.header.tap(reset, hold=0.03)
        time.sleep(10)
        player.answer([0])
        self.assert_has(UNIT.status(), phase="idle", win_output=True)
        self.assertEqual(self.header.level(relay), 0)

        sh("systemctl restart simond; sleep 1")
        self.assertEqual(self.header.level(relay), 0)
        self.header.set(enable, True)
        for button, level in [(reset, 1), (solve, 0)]:
            player.push(button)
            self.assertEqual((self.header.level(relay), UNIT.status()["mode"]), (level, "disabled"))
        stats = UNIT.ask("stats")
        self.assert_has({**stats, **stats["games"]["classic"]}, plays=1, wins=1, best=0, hints=1)

    def test_span_is_won_on_nine_pads_with_one_wrong_answer(self):
        self.unit(example("span"))
        time.sleep(3)
        player = Player(self.trace, self.header, [5, 6, 12, 13, 7, 8, 4, 19, 21],
                        [22, 23, 24, 25, 9, 10, 11, 18, 20])
        player.ignores_cheers = True
        player.push(START)
        player.play(range(2, 9))
        player.answer(player.series(9)[::-1])
        self.assert_has(UNIT.status(), phase="mistake", completed=8)
        series = player.series(9)
        self.assertEqual(sorted(series), list(range(9)))
        player.answer(series)
        self.assert_has(UNIT.status(), phase="won", completed=9, faults=[])
        time.sleep(5)
        self.assertEqual(self.digits(), "  09")

    def test_a_code_lock_keeps_its_first_stage_over_a_power_cut(self):
        relay, first, second = 7, [2, 0, 3, 1], [1, 1, 3, 0, 2]

        def boot_from(card):
            sh(f"mount $(losetup -f --show {card}) {STATE}; systemctl start simond; sleep 3")

        def power_off():
            sh(f"systemctl stop simond; disk=$(findmnt -no SOURCE {STATE} | tail -1);"
               f"umount {STATE}; losetup -d $disk")

        self.unit(example("code-lock"))
        sh("systemctl stop simond; mke2fs -qt ext4 /tmp/card 8M")
        boot_from("/tmp/card")
        self.addCleanup(power_off)
        self.player.answer(second[:4])
        time.sleep(1.5)
        self.assert_has(UNIT.status(), phase="response", round=1)
        self.player.answer(first)
        time.sleep(1)
        self.player.answer(second[:2])
        self.assert_has(UNIT.status(), phase="response", round=2)

        # The copy has only what had reached the disk, as a card has after a power cut.
        sh("cp /tmp/card /tmp/card-after-cut")
        power_off()
        boot_from("/tmp/card-after-cut")
        self.assertEqual(set(self.levels(relay)), {1})
        since = time.monotonic()
        self.player.answer(second)
        time.sleep(2)
        (on, _, low), (off, _, high) = self.trace.writes(self.header, [relay], since)
        self.assertEqual((low, high), (0, 1))
        self.assertAlmostEqual(off - on, 1, delta=0.003)
        self.assert_has(UNIT.status(), latched=True, faults=[])

    def test_arcade_pays_across_an_empty_roll_and_a_kill(self):
        coin, prize, accept, service = 7, 10, 9, 11
        self.unit(example("arcade"))
        player = self.player
        player.push(START)
        self.assert_has(UNIT.status(), phase="idle", credits=0)
        for pulse, gap in [(0.02, 0.02)] * 3 + [(0.1, 0.02), (0.05, 0.1)]:
            self.header.tap(coin, pulse, gap)
        self.assertEqual((self.digits(), self.header.level(accept)), ("  05", 1))

        player.ignores_cheers = True
        player.push(START)
        player.play(range(1, 13))
        self.assertEqual((self.dispense(roll=8), self.levels(MOTOR)), (8, [0, 1]))
        self.assertIn("empty or jammed", UNIT.fault("E7", 4))
        self.assertEqual((self.header.level(MOTOR), UNIT.status()["tickets_owed"]), (0, 14))
        (_, on, off), = self.trace.flashes(self.header, [prize], 0)
        self.assertAlmostEqual(off - on, 0.5, delta=0.003)

        self.header.tap(service, 0.5)
        self.assertEqual(self.dispense(roll=5), 5)
        since = time.monotonic()
        sh("systemctl kill --kill-whom=main -s KILL simond; sleep 0.8")
        self.assertEqual((self.levels(MOTOR, since), self.levels(accept, since)), ([0], [0]))
        until(lambda: self.header.level(MOTOR))
        self.assertEqual(self.dispense(roll=99), 9)
        self.assert_has(UNIT.ask("stats"), coins=5, lifetime_coins=5, socket_coins=0, credits=3,
                        tickets_earned=22, tickets_paid=22, tickets_owed=0)

    def test_a_failing_card_pays_what_it_cannot_store_and_holds_what_it_may_have(self):
        self.unit(BARE + SHORT_GAME + "[cabinet]\ncoins_per_game = 1\n"
                  f"[tickets]\nmotor = {MOTOR}\nnotch = {NOTCH}\nper_win = 6\n"
                  "[controls]\nstrict = none\n")
        for blocked, paid in [("records.json.new", 6), ("records.json.copy.new", 1)]:
            (STATE / blocked).mkdir()
            UNIT.ask("coin")
            UNIT.fault("E6")
            UNIT.win()
            time.sleep(1)
            self.assertEqual(self.dispense(roll=99), paid)
            (STATE / blocked).rmdir()
            UNIT.wait(faults=[])
            self.assertEqual(self.dispense(roll=99), 6 - paid)

    def test_a_cut_wire_and_a_worn_switch_are_reported(self):
        self.unit(BARE + "[classic]\nsequence = 3\nlives = 1")
        for _ in range(10):
            self.assertEqual(UNIT.status()["warnings"], [])
            for edge in range(10):
                self.header.set(START, edge % 2 == 0)
                time.sleep(0.0005)
            self.player.push(START)
            self.player.watch(1)
            self.player.answer([0])
            time.sleep(6)
        for _ in range(3):
            for edge in range(10):
                self.header.set(STRICT, edge % 2 == 0)
                time.sleep(0.002)
            self.player.push(STRICT)
        self.assertEqual([(each["code"], each["button"])
                          for each in UNIT.wait(faults=[])["warnings"]],
                         [("A1", "pad 3"), ("A2", "strict")])
        sh("simon-desk --boot /tmp")
        self.assertIn("A1: pad 3 was asked for", sh("cat /tmp/simon-status.txt"))
