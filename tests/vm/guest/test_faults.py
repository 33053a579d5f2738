"""Things that go wrong by themselves, and recover."""

import json
import os
import signal
import time
from pathlib import Path

from cabinet import (BARE, BUTTONS, LAMPS, NO_SOUND, START, UNIT, CabinetCase, Player, sh,
                     unit_property)
from harness import cpu_seconds


class Faults(CabinetCase):
    def plays(self, daemon):
        player = Player(self.trace, self.header)
        player.push(START)
        player.play([1])
        self.assertEqual(daemon.status()["completed"], 1)
        daemon.ask("reset")

    def test_a_chip_that_is_late_or_vanishes(self):
        daemon = self.daemon(BARE).start()
        time.sleep(10)
        self.assertIn("no Raspberry Pi GPIO header", daemon.fault("E2"))
        self.header = self.chip()
        daemon.wait(5, faults=[])
        self.plays(daemon)

        daemon.ask("start")
        self.header.unplug()
        daemon.wait(1, interrupted=True, digits="E2")
        time.sleep(20)
        self.header.plug()
        daemon.wait(5, faults=[])
        self.plays(daemon)
        self.assertLess(cpu_seconds(daemon.process.pid), 1)

    def test_a_chip_that_may_not_be_opened_yet(self):
        self.unit()
        sh(f"chmod 600 /dev/{self.header.name}; systemctl restart simond; sleep 10")
        self.assertIn("Permission denied", UNIT.fault("E2"))
        sh(f"chmod 660 /dev/{self.header.name}")
        UNIT.wait(5, faults=[])
        self.plays(UNIT)
        self.assertEqual(unit_property("NRestarts"), "0")

    def test_no_button_stays_down_when_its_release_is_lost(self):
        daemon = self.cabinet("[buttons]\nstuck = 2s" + BARE)
        for taps in [7, 8, 20]:
            self.header.set(BUTTONS[0], True)
            time.sleep(0.1)
            daemon.process.send_signal(signal.SIGSTOP)
            self.header.set(BUTTONS[0], False)
            for _ in range(taps):
                self.header.tap(BUTTONS[0], 0.001, 0.001)
            daemon.process.send_signal(signal.SIGCONT)
            time.sleep(3)
            self.assertEqual(daemon.faults(), {})

    def test_a_button_that_is_held_from_boot_or_jams(self):
        self.header = self.chip()
        self.header.set(BUTTONS[0], True)
        daemon = self.daemon("[pad 1]\nbutton = 5 no-pull\n[classic]\nfirst_round = 12" + BARE)
        self.assertIn("pad 1 stays down", daemon.start().fault("E5", 1))
        daemon.wait(mode="play", phase="idle")
        player = Player(self.trace, self.header)
        player.push(START)
        self.assertNotIn(0, player.play([12]))
        self.header.set(BUTTONS[0], False)
        daemon.wait(1, faults=[], completed=1)

        self.header.set(BUTTONS[1], True)
        self.assertIn("pad 2", daemon.fault("E5", 11))
        self.assert_has(daemon.status(), interrupted=True)

    def test_a_second_stuck_pad_is_logged_and_is_an_event(self):
        daemon = self.cabinet("[buttons]\nstuck = 1s" + BARE)
        self.header.set(BUTTONS[0], True)
        daemon.fault("E5")
        watcher = self.client(daemon, "watch")
        self.header.set(BUTTONS[1], True)
        self.assertIn("pad 1, pad 2", watcher.events_until("fault")[-1]["faults"][0]["message"])
        self.assertIn("pad 1, pad 2 stay down", daemon.log())

    def test_a_pause_of_the_whole_daemon_is_no_hung_device(self):
        daemon = self.cabinet(NO_SOUND)
        daemon.process.send_signal(signal.SIGSTOP)
        time.sleep(20)
        daemon.process.send_signal(signal.SIGCONT)
        # Each request makes the daemon check its devices.
        for _ in range(50):
            daemon.status()
            time.sleep(0.2)
        self.assertNotIn("stopped answering", daemon.log())

    def test_a_playback_that_is_over_a_second_late_is_interrupted(self):
        daemon = self.cabinet("[classic]\nfirst_round = 5" + BARE)
        self.player.push(START)
        daemon.process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        daemon.process.send_signal(signal.SIGCONT)
        daemon.wait(1, interrupted=True)
        self.assertEqual(self.trace.flashes(self.header, LAMPS, self.player.since), [])

    def test_storage_that_is_full_or_read_only_all_day(self):
        card = self.folder()
        sh(f"mount -t tmpfs -o size=64k tmpfs {card}")
        self.addCleanup(sh, f"umount {card}")
        daemon = self.cabinet("[cabinet]\nattract = off" + BARE, "--state", card)
        sh(f"cat /dev/zero >{card}/junk || true")
        daemon.ask("coin")
        self.assertIn("free some space", daemon.fault("E6"))
        self.plays(daemon)
        os.unlink(card / "junk")
        daemon.wait(5, faults=[])
        for _ in range(15):
            sh(f"mount -o remount,ro {card}")
            daemon.ask("coin")
            self.assertIn("mount it read-write", daemon.fault("E6"))
            sh(f"mount -o remount,rw {card}; sleep 5")
        self.assertLess(len(daemon.log().splitlines()), 25)
        daemon.kill()
        self.assertEqual(daemon.start().ask("stats")["socket_coins"], 16)

    def test_a_backup_that_does_not_fit_is_refused_and_takes_no_space(self):
        card, file = self.folder(), self.folder() / "backup.json"
        sh(f"mount -t tmpfs -o size=500k tmpfs {card}")
        self.addCleanup(sh, f"umount {card}")
        daemon = self.cabinet(BARE, "--state", card)
        backup = json.loads(daemon.ctl("backup").stdout)
        backup["days"] = [{**backup["days"][0], "id": day, "coins": 1} for day in range(3650)]
        file.write_text(json.dumps(backup, indent=1))
        self.assertRegex(daemon.ctl("restore", file).stderr, "nothing is changed.*free some space")
        daemon.ask("coin")
        daemon.stop()
        self.assertLess(sum(file.stat().st_size for file in card.iterdir()), 50000)
        self.assert_has(daemon.start().ask("stats"), socket_coins=1, restores=0)

    def test_an_overlay_is_a_fault_only_if_its_changes_go_to_memory(self):
        for layers, in_memory in [(Path("/tmp/layers"), True), (self.folder(), False)]:
            root = self.folder()
            sh(f"mkdir -p {layers}/upper {layers}/work; mount -t overlay overlay {root} "
               f"-o lowerdir={self.folder()},upperdir={layers}/upper,workdir={layers}/work")
            self.addCleanup(sh, f"umount {root}")
            daemon = self.daemon("[cabinet]\ncoins_per_game = 1" + BARE, "--state", root / "state")
            self.assertEqual("raspi-config" in daemon.start().faults().get("E6", ""), in_memory)
            daemon.stop()

    def test_a_state_volume_that_goes_away_is_a_fault_and_nothing_counts_twice(self):
        state, volume = Path("/srv/state"), self.folder()
        sh(f"mkdir -p {state}; mount --bind {volume} {state}")
        self.addCleanup(sh, f"umount {state}")
        daemon = self.cabinet(BARE, "--state", state)
        daemon.ask("coin")
        sh(f"sleep 1; umount -l {state}")
        self.assertIn("restart simond", daemon.fault("E6", 5))
        daemon.ask("coin")
        sh(f"sleep 1; mount --bind {volume} {state}")
        daemon.wait(5, faults=[])
        daemon.kill()
        self.assertEqual(daemon.start().ask("stats")["socket_coins"], 2)

    def test_the_wall_clock_jumps_a_year(self):
        self.cabinet("[classic]\nfirst_round = 4" + BARE)
        self.player.push(START)
        for jump in [1, -1]:
            time.sleep(0.9)
            time.clock_settime(time.CLOCK_REALTIME, time.time() + jump * 365 * 86400)
        flashes = self.player.watch(4)
        self.assertAlmostEqual(flashes[3][1] - flashes[0][1], 2.1, delta=0.003)

    def test_uptime_passes_2_to_the_31_and_32_ms(self):
        for bits in [31, 32]:
            daemon = self.daemon("[classic]\nfirst_round = 8" + BARE, "--virtual")
            offset = int(2 ** bits / 1000 - time.monotonic()) - 3
            daemon.command = ["unshare", "--time", f"--monotonic={offset}", *daemon.command]
            daemon.start().ask("start")
            began = time.monotonic()
            viewer = self.client(daemon, "frames")
            while viewer.read()["phase"] != "response":
                pass
            self.assertAlmostEqual(time.monotonic() - began, 0.8 + 8 * 0.58 - 0.1, delta=0.01)
