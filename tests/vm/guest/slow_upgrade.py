"""Upgrades each release while it runs: ./dev upgrade"""

import json
import subprocess
from pathlib import Path

from cabinet import BARE, CONFIG, START, UNIT, CabinetCase, Player, sh
from harness import SOURCE, until
from released.test_released import cut_to, one_set_of_books
from test_network import NETWORK, retained
from web import Web

RELAY, COIN, RESET = 4, 20, 21
PAID = (BARE + f"[cabinet]\ncoins_per_game = 1\n[controls]\ncoin = {COIN}\nreset = {RESET}\n"
        f"[outputs]\nwin = {RELAY} active-low\nwin_hold = until-reset\n[classic]\nsteps = 2\n")


class Upgrade(CabinetCase):
    def install(self, version, config):
        self.addCleanup(self.enterContext(subprocess.Popen(["mosquitto"],
                                                           stderr=subprocess.DEVNULL)).terminate)
        # The chip gets its group from the package's udev rule, so it is made before the purge.
        self.header = self.chip()
        self.addCleanup(sh, "systemctl stop simond simon-mqtt")
        sh("udevadm settle; dpkg --purge simon-cabinet")
        CONFIG.write_text(config)
        # These are the owner and the mode that each release gave the config.
        group, mode = ("root", 644) if version < "1.2.0" else ("simon", 640)
        sh(f"chown root:{group} {CONFIG}; chmod {mode} {CONFIG}")
        sh(f"dpkg -i /opt/{version}/*.deb; sleep 3")
        self.assertEqual(sh("simond --version"), f"simond {version}")
        UNIT.wait(faults=[], mode="play")
        self.player = Player(self.trace, self.header)

    def win(self):
        self.player.push(START)
        self.player.play([1, 2])

    def earn_a_latched_win(self):
        for _ in range(3):
            self.player.push(COIN)
        self.win()
        UNIT.ask("volume 35")

    def upgrade(self, *units):
        """Checks that the units run the new programs, with the same stats and the win latched."""
        before = UNIT.ask("stats")
        sh("dpkg -i /opt/*.deb; sleep 2")
        self.assertEqual(sh(f"stat -c '%G %a' {CONFIG}"), "simon 640")
        for unit in units:
            pid = sh(f"systemctl show {unit} -P MainPID")
            self.assertTrue(Path(f"/proc/{pid}/exe").samefile(f"/usr/bin/{unit}"), unit)
        UNIT.wait(faults=[], won=True, volume=35, win_output=True)
        after = UNIT.ask("stats")
        before = one_set_of_books(before, after)
        self.assertEqual((cut_to(before, after), self.header.level(RELAY)), (before, 0))

    def assert_plays_on(self, **totals):
        """The new version must add a game to the old totals, and store them."""
        self.player.push(RESET)
        self.win()
        sh("systemctl restart simond; sleep 2")
        self.assert_has(UNIT.ask("stats")["games"]["classic"], **totals)

    def test_1_0_0_keeps_its_records_and_a_latched_win(self):
        self.install("1.0.0", PAID)
        Path("/etc/simon-mqtt.conf").write_text("-h 127.0.0.1\nname = old\n")
        sh("systemctl enable --now simon-mqtt")
        self.earn_a_latched_win()
        self.assert_has(UNIT.ask("stats"), latched=True, credits=2, coins=3)
        until(lambda: '"latched":true' in retained("simon/old/status"))

        self.upgrade("simond")
        # The upgrade step that debian/changelog gives for simon-mqtt.conf.
        CONFIG.write_text(PAID + "[mqtt]\nbroker = 127.0.0.1\nname = old\n")
        sh("rm /etc/simon-mqtt.conf; systemctl restart simon-mqtt")
        until(lambda: '"won":true' in retained("simon/old/status"))
        self.assert_plays_on(plays=2, wins=2)

    def test_1_1_0_keeps_its_records_history_overrides_and_network(self):
        self.keeps_everything("1.1.0")

    def test_1_2_0_keeps_its_records_history_overrides_and_network(self):
        self.keeps_everything("1.2.0")

    def keeps_everything(self, version):
        self.install(version, PAID + NETWORK)
        sh(f"simonctl restore {SOURCE}/tests/released/1.1.0/simon-backup.json")
        self.earn_a_latched_win()
        UNIT.ask("disable")
        self.assert_has(UNIT.ask("stats"), latched=True, credits=8, coins=83, tickets_owed=19)
        before = json.loads(sh("simonctl backup"))
        self.assertGreater(len(before["days"]), 6)

        self.upgrade("simond", "simon-web", "simon-mqtt")
        after = json.loads(sh("simonctl backup"))
        # The minutes awake go on growing, so they are taken out and compared apart.
        self.assertGreaterEqual(sum(day.pop("minutes_awake") for day in after["days"]),
                                sum(day.pop("minutes_awake") for day in before["days"]))
        self.assertEqual(cut_to(before["days"], after["days"]), before["days"])

        web = Web(Path("/tmp"), UNIT, "")
        web.port = 80
        self.assert_has(web.ask("/api/status")[1], enabled=False, credits=8)
        self.assertIn("2025-12-30,set,classic,40,3,", web.ask("/api/days.csv")[1])
        sh("mosquitto_pub -h 127.0.0.1 -t simon/vm/command -m enable")
        until(lambda: '"enabled":true' in retained("simon/vm/status"))
        self.assert_plays_on(plays=47, wins=9)
