"""The package, from a board with no config to its removal. These run last, and in order."""

import time
from pathlib import Path

from cabinet import START, UNIT, CabinetCase, Player, sh
from gpio import held_lines
from harness import run

ON_THE_CARD = Path("/boot/firmware/simon.ini.txt")


class Package(CabinetCase):
    def test_1_with_no_config_no_pin_is_driven(self):
        header = self.chip()
        sh("systemctl start simond")
        self.assertRegex(UNIT.fault("E1"),
                         "--setup, or copy an example from /usr/share/.* to /boot/")
        time.sleep(10)
        self.assertEqual((held_lines(), self.trace.writes(header, range(58))), (0, []))
        self.assertIn("E1 there is no config", sh("systemctl status simond"))
        sh("systemctl stop simond")

    def test_2_a_config_is_saved_the_windows_way_then_reboot(self):
        sh("mkfs.vfat /dev/vdb; mount --mkdir /dev/vdb /boot/firmware;"
           "echo '/dev/vdb /boot/firmware vfat defaults 0 0' >>/etc/fstab;"
           "touch -d yesterday /etc/fstab")
        ON_THE_CARD.write_bytes("[Classic]\r\nSteps = 3\r\n".encode("utf-16"))
        self.assertEqual(sh("umount /boot/firmware; systemctl is-enabled simond"), "enabled")

    def test_3_the_unit_came_up_at_boot_as_its_own_user_and_plays(self):
        self.cards()
        header = self.chip()
        UNIT.wait(faults=[])
        self.assertEqual((sh("ps -o user= -C simond"), held_lines()), ("simon", 12))
        self.assertIn("rename it to simon.ini", sh("journalctl -b -u simond"))
        player = Player(self.trace, header)
        player.push(START)
        player.play([1, 2, 3])
        self.assert_has(UNIT.status(), phase="won", faults=[])
        time.sleep(2)
        header.unplug()
        sh("echo snd_aloop.0 >/sys/bus/platform/drivers/snd_aloop/unbind")
        UNIT.fault("E3")

    def test_4_an_upgrade_keeps_the_config_and_the_records(self):
        before = sh("pgrep simond")
        doubled = ON_THE_CARD.rename(ON_THE_CARD.with_suffix(".ini"))
        self.addCleanup(doubled.rename, ON_THE_CARD)
        sh("dpkg -i /opt/*.deb")
        UNIT.wait(rounds=3)
        self.assertNotIn("E1", UNIT.faults())
        self.assertNotEqual(sh("pgrep simond"), before)
        self.assert_has(UNIT.ask("stats")["games"]["classic"], wins=1, best=3)

    def test_5_purging_leaves_no_unit_behind(self):
        sh("systemctl enable simon-mqtt; dpkg --purge simon-cabinet")
        self.assertEqual(sh("find /etc/systemd /lib/systemd -name 'simon*' ! -name '*-test*'"), "")
        self.assertEqual(run("pgrep", "simond").stdout, "")
        self.assertEqual((Path("/var/lib/simond").exists(), ON_THE_CARD.exists()), (False, True))

    def test_6_a_first_install_gives_the_group_to_a_chip_that_is_already_there(self):
        sh("udevadm control --reload")
        group = f"udevadm settle; stat -c %G /dev/{self.chip().name}"
        self.assertEqual(sh(group), "root")
        sh("dpkg -i /opt/*.deb")
        self.assertEqual(sh(group), "gpio")
