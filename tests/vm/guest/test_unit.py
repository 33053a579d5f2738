"""The installed unit, started by systemd at boot."""

import time
from pathlib import Path

from cabinet import START, CabinetCase, Player
from harness import Remote, run

UNIT = Remote("/run/simond/control")


class Boot(CabinetCase):
    def test_1_a_config_is_saved_then_reboot(self):
        Path("/etc/simon.ini").write_text("[classic]\nsteps = 3\n")
        self.assertEqual(run("systemctl", "is-enabled", "simond").stdout, "enabled\n")

    def test_2_the_unit_is_up_as_its_own_user_and_plays(self):
        self.cards()
        self.header = self.chip()
        self.addCleanup(run, "systemctl", "stop", "simond")
        UNIT.wait(faults=[], mode="play")
        self.assertEqual(run("ps", "-o", "user=", "-C", "simond").stdout, "simon\n")
        player = Player(self.trace, self.header)
        player.push(START)
        player.play([1, 2, 3])
        time.sleep(0.1)
        self.assert_has(UNIT.status(), phase="won", faults=[])
