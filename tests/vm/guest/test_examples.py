"""Each installed example, played through as its visitors would."""

import time

from cabinet import EXAMPLES, NO_SOUND, START, UNIT, CabinetCase, Player, sh


def example(name):
    return (EXAMPLES / f"{name}.ini").read_text() + NO_SOUND


class Examples(CabinetCase):
    def test_museum(self):
        service, start_lamp = 26, 20
        self.unit(example("museum"))
        player = self.player
        time.sleep(18)
        self.assertEqual(len({pad for pad, _, _ in player.flashes()}), 4)
        player.answer([2])
        player.play(range(1, 9))
        UNIT.wait(phase="idle")
        time.sleep(15.5)
        self.assertEqual((self.digits(), self.header.level(start_lamp)), ("  08", 1))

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

        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        sh(f"date -s 12:00; cp {EXAMPLES}/simon-hours.* /run/systemd/system;"
           "systemctl start simon-hours.timer; sleep 2")
        self.addCleanup(sh, "systemctl stop simon-hours.timer")
        for when, mode, digits in [("17:59:58", "asleep", "    "), ("+40 hours", "play", "  --")]:
            sh(f"date -s '{when}'")
            UNIT.wait(mode=mode)
            self.assertEqual(self.digits(), digits)

    def test_escape_room_with_case_8_and_case_12(self):
        relay, reset, solve = 4, 20, 21
        self.unit(example("escape-room"))
        sh("systemctl reload simond; sleep 1; systemctl restart simond; sleep 3")
        player = Player(self.trace, self.header, [5, 6, 12, 13, 16], [22, 23, 24, 25, 17])
        player.answer([0])
        player.play(range(3, 7))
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
        for button, level in [(reset, 1), (solve, 0)]:
            player.push(button)
            self.assertEqual(self.header.level(relay), level)
        self.assert_has(UNIT.ask("stats")["games"]["classic"], plays=1, wins=1)

    def test_arcade(self):
        coin, tickets = 20, 18
        daemon = self.cabinet(example("arcade"))
        player = self.player
        player.push(START)
        self.assert_has(daemon.status(), phase="idle", credits=0)
        for pulse, gap in [(0.02, 0.02)] * 3 + [(0.1, 0.02), (0.05, 0.1)]:
            self.header.tap(coin, pulse, gap)
        self.assertEqual(self.digits(), "  05")

        player.push(START)
        player.play(range(1, 13))
        daemon.wait(phase="idle", credits=3)
        (_, on, off), = self.trace.flashes(self.header, [tickets], 0)
        self.assertAlmostEqual(off - on, 0.5, delta=0.003)

        player.push(START)
        daemon.wait(phase="lost", credits=1)
        self.assert_has(daemon.ask("stats"), coins=5, lifetime_coins=5, socket_coins=0)
