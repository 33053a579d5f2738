"""From the first release, while it runs: ./dev upgrade"""

import subprocess
from pathlib import Path

from cabinet import BARE, CONFIG, START, UNIT, CabinetCase, Player, sh
from harness import until
from released.test_released import cut_to
from test_network import retained

RELAY, COIN, RESET = 4, 20, 21
PAID = (BARE + f"[cabinet]\ncoins_per_game = 1\n[controls]\ncoin = {COIN}\nreset = {RESET}\n"
        f"[outputs]\nwin = {RELAY} active-low\nwin_hold = until-reset\n[classic]\nsteps = 2\n")


class Upgrade(CabinetCase):
    def test_records_a_latched_win_and_the_bridge_outlast_it(self):
        self.addCleanup(self.enterContext(subprocess.Popen(["mosquitto"],
                                                           stderr=subprocess.DEVNULL)).terminate)
        header = self.chip()
        CONFIG.write_text(PAID)
        Path("/etc/simon-mqtt.conf").write_text("-h 127.0.0.1\nname = old\n")
        sh("dpkg --purge simon-cabinet; dpkg -i /opt/old/*.deb; systemctl enable --now simon-mqtt;"
           "sleep 3")
        self.assertEqual(sh("simond --version"), "simond 1.0.0")
        player = Player(self.trace, header)
        for line in COIN, COIN, COIN, START:
            player.push(line)
        player.play([1, 2])
        UNIT.ask("volume 35")
        before = UNIT.ask("stats")
        self.assert_has(before, latched=True, credits=2, coins=3)
        until(lambda: '"latched":true' in retained("simon/old/status"))

        sh(f"chown root:root {CONFIG}; chmod 644 {CONFIG}; dpkg -i /opt/*.deb; sleep 2")
        self.assertEqual(sh(f"stat -c '%G %a' {CONFIG}"), "simon 640")
        self.assertNotEqual(sh("simond --version"), "simond 1.0.0")
        UNIT.wait(faults=[], won=True, volume=35)
        self.assertEqual((cut_to(before, UNIT.ask("stats")), header.level(RELAY)), (before, 0))
        # The upgrade step that debian/changelog gives for simon-mqtt.conf.
        CONFIG.write_text(PAID + "[mqtt]\nbroker = 127.0.0.1\nname = old\n")
        sh("rm /etc/simon-mqtt.conf; systemctl restart simon-mqtt")
        until(lambda: '"won":true' in retained("simon/old/status"))
        player.push(RESET)
        player.push(START)
        player.play([1, 2])
        self.assert_has(UNIT.ask("stats")["games"]["classic"], plays=2, wins=2)
