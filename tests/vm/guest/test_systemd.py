"""The installed unit: restarts, stops, reloads and its sandbox."""

import contextlib
import os
import shutil
import signal
import socket
import time
from pathlib import Path

import audio
import wire
from cabinet import (BARE, CONFIG, LAMPS, NO_DISPLAY, START, STATE, UNIT, CabinetCase, Player, sh,
                     stalled, unit_property)
from harness import run, until

RELAY = 4
LONG = ("[classic]\nsequence = 1\nspeed_up_at = none\nnote_length = 10s\n"
        f"[outputs]\nwin = {RELAY} active-low\nwin_hold = 1min\n")


def main_pid():
    """0 until a daemon answers."""
    try:
        with UNIT.connect() as client:
            return client.socket.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED)
    except OSError:
        return 0


class Unit(CabinetCase):
    def test_outputs_are_made_safe_and_it_plays_again_within_15_s(self):
        self.unit(LONG + BARE)
        for number in [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP]:
            for request in ["solve", "start"]:
                UNIT.ask(request)
                time.sleep(1.1)
            self.assertEqual((self.header.level(LAMPS[0]), self.header.level(RELAY)), (1, 0))
            pid, struck = main_pid(), time.monotonic()
            os.kill(pid, number)
            until(lambda: main_pid() not in (0, pid), step=0.2)
            # What is written in the last second is the new daemon's doing.
            before_restart = time.monotonic() - 1
            written = self.trace.writes(self.header, [LAMPS[0], RELAY], struck)
            self.assertEqual({(line, level) for when, line, level in written
                              if when < before_restart}, {(LAMPS[0], 0), (RELAY, 1)})
            time.sleep(0.1)
            self.player.push(START)
            self.assertEqual(UNIT.status()["phase"], "playback")
            self.assertLess(time.monotonic() - struck, 15)

    def test_safe_uses_what_was_driven_and_not_the_file(self):
        bus = self.i2c(0x70)
        daemon = self.cabinet(f"{LONG}[display]\ndriver = ht16k33\nbus = {bus.number}\n"
                              "[audio]\ndevice = none")
        daemon.kill()
        daemon.config.write_text("[outputs]\nwin = 20")
        self.assertNotEqual(bus.read(0x70, 8), 0)
        since = time.monotonic()
        sh(f"simond --safe --socket {daemon.path}")
        self.assertEqual((self.levels(RELAY, since), self.levels(20)), ([1], []))
        self.assertEqual(bus.read(0x70, 8), 0)

    def test_safe_has_time_on_a_slow_pi(self):
        self.unit(LONG + BARE)
        slow = self.folder() / "slow"
        slow.write_text('#!/bin/sh\ntrap "" TERM; sleep 1.5; exec /run/setpriv "$@"\n')
        sh(f"chmod 755 {slow}; cp /usr/bin/setpriv /run; mount --bind {slow} /usr/bin/setpriv")
        self.addCleanup(sh, "umount /usr/bin/setpriv")
        UNIT.ask("solve")
        time.sleep(0.1)
        struck = time.monotonic()
        os.kill(main_pid(), signal.SIGKILL)
        time.sleep(2.2)
        self.assertEqual(self.levels(RELAY, struck), [1])
        self.assertNotIn("stop-post", sh("journalctl -u simond --since=-3s"))

    def test_a_volume_is_mounted_over_the_state_folder(self):
        self.unit("[cabinet]\ncoins_per_game = 1" + BARE)
        volume = self.folder()
        sh(f"mount /dev/vdb {volume}; chown simon: {volume}")
        self.addCleanup(sh, f"umount -l {volume}")
        records = Path("/opt/source/tests/released/1.0.0/state/records.json").read_text()
        (volume / "records.json").write_text(records)
        (volume / "records.json.copy").unlink(missing_ok=True)
        UNIT.ask("coin")
        time.sleep(1)
        sh(f"mount --bind {volume} {STATE}")
        UNIT.ask("coin")
        self.assertIn("restart simond", UNIT.fault("E6", 5))
        sh("systemctl restart simond")
        UNIT.wait(5, credits=3, faults=[])
        sh(f"systemctl stop simond; umount {STATE}; systemctl start simond")
        UNIT.wait(5, credits=2, faults=[])

    def outlasts(self, hang, code):
        with hang:
            UNIT.ask("coin")
            self.assertIn("stopped answering", UNIT.fault(code, 10))
            time.sleep(10)
            self.player.push(START)
            self.player.play([1])
            self.assertEqual((UNIT.status()["completed"], unit_property("NRestarts")), (1, "0"))
            began = time.monotonic()
            run("systemctl", "stop", "simond")
            # systemd waits for simond, and four times more for a thread that cannot be killed.
            self.assertLess(time.monotonic() - began, 4.3 + 4 * 2.3)
        sh("systemctl reset-failed")

    def test_a_hung_sound_card_is_a_fault_and_trips_no_watchdog(self):
        self.cards()
        self.unit(NO_DISPLAY)
        self.outlasts(stalled(main_pid(), "sound"), "E3")

    def test_a_hung_disk_is_a_fault_and_trips_no_watchdog(self):
        @contextlib.contextmanager
        def frozen():
            sh(f"fsfreeze -f {STATE}")
            try:
                yield
            finally:
                sh(f"fsfreeze -u {STATE}")

        self.unit()
        sh(f"systemctl stop simond; mount /dev/vdb {STATE}")
        self.addCleanup(sh, f"umount -l {STATE}")
        sh("systemctl start simond; sleep 1")
        self.outlasts(frozen(), "E6")

    def test_a_child_that_runs_out_of_memory_does_not_stop_the_daemon(self):
        def children():
            members = Path("/sys/fs/cgroup/system.slice/simond.service/cgroup.procs").read_text()
            return set(map(int, members.split())) - {pid}

        endless = self.folder() / "endless"
        endless.write_text("#!/bin/sh\nexec sleep 100\n")
        sh(f"chmod 755 {endless}; mount --bind {endless} /usr/bin/simon-history")
        self.addCleanup(run, "umount", "-l", "/usr/bin/simon-history")
        self.unit()
        pid = main_pid()
        Path(STATE, "history.db").touch()
        child, = until(children)
        Path(f"/proc/{child}/oom_score_adj").write_text("1000")
        Path("/proc/sysrq-trigger").write_text("f")
        self.assertIn("memory may have run out", UNIT.fault("E6"))
        # The next job begins some seconds later, when systemd has long had the news.
        child, = until(children)
        self.assertEqual((main_pid(), unit_property("SubState")), (pid, "running"))
        os.kill(child, signal.SIGKILL)

    def test_every_bus_works_in_the_sandbox(self):
        self.cards()
        bus, spidev = self.i2c(0x70), self.spidev()
        self.unit(f"[display]\ndriver = ht16k33\nbus = {bus.number}\n"
                  f"[pixels]\ndevice = {spidev.PATH}\n"
                  "[audio]\ndevice = plug:'dmix:CARD=Loopback,FORMAT=S16_LE'\n"
                  "[classic]\nsequence = 2\n")
        self.assertEqual(UNIT.faults(), {})
        recording = audio.Recording()
        self.player.push(START)
        time.sleep(0.7)
        self.assertEqual(wire.characters([bus.read(0x70, 8)]), "1")
        self.assertTrue(any(wire.ws2812(spidev.transfers[-1], spidev.settings["hertz"])))
        time.sleep(1)
        self.assert_pitches(recording.pitches(), [1])
        self.assertIn("FF", sh("ps -o cls= -C simond"))

    def test_only_the_simon_group_may_connect(self):
        self.unit()
        outsider = run("simonctl", "status", user="nobody", group="nogroup", extra_groups=[])
        self.assertEqual(outsider.returncode, 69)
        self.assertIn("join the simon group", outsider.stderr)
        member = run("simonctl", "status", user="nobody", group="nogroup", extra_groups=["simon"])
        self.assertEqual(member.returncode, 0)

    def test_a_reload_moves_pins_and_never_clicks_the_relay(self):
        self.unit(LONG + BARE)
        CONFIG.write_text(LONG + "[pad 1]\nlamp = 20\nbutton = 22" + BARE)
        sh("systemctl reload simond; sleep 1")
        Player(self.trace, self.header).push(22)
        time.sleep(1)
        self.assertEqual((self.header.level(20), UNIT.faults()), (1, {}))
        self.assertEqual(set(self.levels(RELAY)), {1})

    def test_a_bad_file_runs_the_last_good_config_and_shows_its_line(self):
        self.unit()
        sh("systemctl stop simond")
        shutil.copy("/opt/source/tests/released/1.0.0/state/last-good.ini", STATE)
        CONFIG.write_text("[classic]\n" + "\n" * 10 + "steps = many\n")
        sh("systemctl start simond")
        self.assertIn("/etc/simon.ini:12:", UNIT.fault("E1"))
        UNIT.wait(digits="12", coins_per_game=2)
        self.assertRegex(unit_property("StatusText"), "^E1 .*/etc/simon.ini:12:")
        self.assertEqual(self.digits(), "  12")

        sh(f"systemctl stop simond; truncate -s 300 {STATE}/last-good.ini")
        since = time.monotonic()
        run("systemctl", "start", "simond")
        time.sleep(3)
        self.assertEqual((unit_property("ExecMainStatus"), unit_property("ActiveState")),
                         ("78", "failed"))
        self.assertEqual(self.trace.writes(self.header, range(28), since), [])

    def test_a_config_that_is_absent_at_boot_costs_neither_volume_nor_latch(self):
        config = "[outputs]\nwin = 20\nwin_hold = until-reset" + BARE + "\n[audio]\nvolume = 45"
        self.unit(config)
        for request in ["volume 20", "solve"]:
            UNIT.ask(request)
        sh(f"rm {CONFIG}; systemctl restart simond")
        UNIT.fault("E1")
        time.sleep(1)
        CONFIG.write_text(config)
        UNIT.wait(faults=[], volume=20, latched=True)
        until(lambda: self.header.level(20), 1)


class Crashes(CabinetCase):
    # By default systemd gives up at the sixth start.
    COUNT = 7

    def test_systemd_never_gives_up(self):
        self.unit()
        for _ in range(self.COUNT):
            pid = main_pid()
            os.kill(pid, signal.SIGSEGV)
            until(lambda: main_pid() not in (0, pid), step=0.1)
        UNIT.wait(faults=[])
        self.assertEqual(unit_property("NRestarts"), str(self.COUNT))
