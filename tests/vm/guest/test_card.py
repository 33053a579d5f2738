"""The card image's own programs and units, with simulated radios and a router that is hostapd."""

import shutil
import subprocess
import time
import unittest
from pathlib import Path

from cabinet import BARE, BUTTONS, START, UNIT, CabinetCase, sh
from harness import SOURCE, run, until

BOOT, NOTES = Path("/boot/firmware"), Path("/run/simon-notes")
IMAGE, TREE = SOURCE / "image/root", Path("/sys/firmware/devicetree")
PASSWORD = r"back\slash pass"
WPA = f"wpa=2\nwpa_key_mgmt=WPA-PSK\nrsn_pairwise=CCMP\nwpa_passphrase={PASSWORD}\n"


def load_tests(loader, tests, pattern):
    """Only the Debian 13 guest has NetworkManager and SSH."""
    return tests if shutil.which("nmcli") else unittest.TestSuite()


class CardCase(CabinetCase):
    def setUp(self):
        super().setUp()
        sh(f"mount --mkdir --bind {self.folder()} {BOOT}")
        self.addCleanup(sh, f"umount {BOOT}; rm -rf {NOTES}")

    def status(self):
        sh(f"simon-desk --boot {BOOT}")
        return self.saved_status()

    def preview(self):
        """Returns what the status file would say now, and leaves the real one as it is."""
        notes = self.folder()
        sh(f"cp {NOTES}/* {notes} || true\n"
           f"simon-desk --status-only --boot {notes} --notes {notes}")
        return (notes / "simon-status.txt").read_text()

    def saved_status(self):
        return (BOOT / "simon-status.txt").read_text()


class Board(CardCase):
    def setUp(self):
        super().setUp()
        sh(f"mount -t tmpfs tmpfs {TREE.parent}; mkdir -p {TREE}/base")
        self.addCleanup(sh, f"umount {TREE.parent}; hostname {sh('hostname')}")
        (TREE / "base/serial-number").write_text("10000000c0ffee42\0")

    def start_access(self):
        """The guest has no SSH server, so a stand-in for systemctl notes what is started."""
        folder = self.folder()
        (folder / "systemctl").write_text(f'#!/bin/sh\necho "$@" >{folder}/started\n')
        sh(f"chmod +x {folder}/systemctl; mkdir -p /var/lib/simon-card; rm -rf {NOTES};"
           f"PATH={folder}:$PATH {IMAGE}/usr/local/sbin/simon-access")
        return (folder / "started").exists()

    def test_it_has_its_own_name_and_warns_of_imagers_settings(self):
        self.start_access()
        self.assertRegex(self.status(), "name +simon-c0ffee42\n")
        self.assertNotIn("ignored", self.saved_status())
        (BOOT / "user-data").write_text("#cloud-config\nhostname: lobby\n")
        self.start_access()
        self.assertRegex(self.status(), "Warning: the settings in user-data.* were ignored")

    def test_a_public_key_works_in_each_form_and_any_other_file_is_explained(self):
        key, file = self.folder() / "key", BOOT / "simon-ssh.txt"
        sh(f"ssh-keygen -q -t ed25519 -N '' -f {key}")
        public = key.with_suffix(".pub").read_text()
        for text, encoding in [(sh(f"ssh-keygen -e -f {key}.pub"), "ascii"), (public, "utf-16")]:
            file.write_text(text, encoding, newline="\r\n")
            self.assertTrue(self.start_access())
            self.assertEqual(Path("/run/simon-ssh/root").read_text().split()[:2],
                             public.split()[:2])
            self.assertRegex(self.status(), "SSH +on")
        for text, words in [(key.read_text(), "is a private key"), ("hi", "holds no public key")]:
            file.write_text(text)
            self.assertFalse(self.start_access())
            self.assertIn(f"OFF: simon-ssh.txt {words}", self.status())

    def test_a_clock_that_is_not_set_gets_the_lines_for_its_model(self):
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        sh("date -s 2020-01-01")
        self.unit(BARE + "[hours]\nopen = closed")
        UNIT.wait(hours="clock not set")
        i2c, module, off = "dtparam=i2c_arm=on", "dtoverlay=i2c-rtc,ds3231", "dtparam=rtc=off"
        for model, config_txt, lines in [
            ("4", "", [i2c, module]), ("4", module, []),
            ("5", i2c, [off, module, "dtparam=rtc_bbat_vchg=3000000"]),
            ("5", module, [off]), ("5", f"{module}\n[pi5]\n{off}", []),
        ]:
            (TREE / "base/model").write_text(f"Raspberry Pi {model} Model B Rev 1.0\0")
            (BOOT / "config.txt").write_text(config_txt)
            self.assertEqual([line for line in self.status().splitlines() if line[:2] == "dt"],
                             lines)


class RecordsPartition(CardCase):
    """simon-card finds its partitions from the root's name, which a stand-in for findmnt gives."""

    def boot(self, **stand_ins):
        """Returns the files that simond would find. Each stand-in is the text of a script."""
        programs = self.folder()
        for name, text in {"findmnt": f"echo {self.card}/p2", **stand_ins}.items():
            (programs / name).write_text(f"#!/bin/sh\n{text}\n")
            (programs / name).chmod(0o755)
        return sh(f"""unshare --mount sh -c 'PATH={programs}:$PATH \\
            {IMAGE}/usr/local/sbin/simon-card >/dev/null 2>&1; ls /var/lib/simond'""").split()

    def test_it_is_made_again_only_if_it_is_beyond_repair(self):
        self.card = self.folder()
        sh(f"""mkdir -p /var/lib/simon-card /var/lib/simond; cd {self.card}; mkfs.vfat -C p1 4096
            mkdir -p tree/records; touch tree/records/takings
            mke2fs -q -t ext4 -b 4096 -d tree p3 8M""")
        for stand_ins in ({"e2fsck": "exit 8"}, {"e2fsck": "kill -9 $$"},
                          {"mount": 'case "$*" in *ext4*) exit 32; esac; /bin/mount "$@"'}):
            self.assertEqual(self.boot(**stand_ins), [])
            self.assertEqual(self.boot(), ["takings"])
        sh(f"dd if=/dev/zero of={self.card}/p3 bs=1M count=1 conv=notrunc")
        self.assertEqual(self.boot(), ["remade"])


class RadioCase(CardCase):
    """The cabinet has wlan0. The venue's router and a phone have a radio each, in a namespace."""

    def setUp(self):
        super().setUp()
        self.router = None
        units = "simon-wifi.service simon-watch.service simon-hotspot-dhcp.service"
        self.addCleanup(sh, f"""systemctl stop {units} test-manager test-supplicant test-dhcp
            ip netns delete venue; ip netns delete phone; rmmod mac80211_hwsim
            cd /run/systemd/system; rm {units}""")
        self.addCleanup(self.stop_router)
        # NetworkManager's own units are masked, so that the other tests run without it.
        sh(f"""cp {IMAGE}/usr/local/sbin/simon-watch /usr/local/sbin
            (cd {IMAGE}/etc/systemd/system; cp {units} /run/systemd/system)
            insmod /opt/mac80211_hwsim.ko radios=3; udevadm settle
            ip netns add venue; ip netns add phone
            iw phy $(cat /sys/class/net/wlan1/phy80211/name) set netns name venue
            iw phy $(cat /sys/class/net/wlan2/phy80211/name) set netns name phone
            ip -n venue address add 192.0.2.1/24 dev wlan1
            systemd-run -u test-dhcp ip netns exec venue dnsmasq -k -p0 -F192.0.2.50,192.0.2.50
            systemd-run -u test-supplicant wpa_supplicant -u
            systemd-run -u test-manager -p BusName=org.freedesktop.NetworkManager -p Type=dbus \\
                NetworkManager --no-daemon
            nmcli radio wifi off""")

    def stop_router(self):
        if self.router:
            self.router.terminate()
            self.router.wait()

    def start_router(self, settings):
        self.stop_router()
        config = self.folder() / "hostapd.conf"
        config.write_text(f"interface=wlan1\nhw_mode=g\nchannel=6\n{settings}")
        self.router = subprocess.Popen(
            ["systemd-cat", "ip", "netns", "exec", "venue", "hostapd", config])

    def expect(self, words, read=None):
        """Waits for words in the status file, or in what `read` returns."""
        read = read or self.preview
        try:
            until(lambda: words in read(), 150, step=2)
        except AssertionError:
            self.fail(f"no {words!r} in: {read()}{run('journalctl', '-n', '40').stdout}")


class Wifi(RadioCase):
    def save(self, text):
        (BOOT / "simon-wifi.txt.txt").write_text(text, "utf-16", newline="\r\n")
        sh("systemctl restart simon-wifi; sleep 1")

    def test_the_zone_gives_the_country_and_staff_can_ask_for_the_hotspot(self):
        self.unit(f"{BARE}[hours]\ntimezone = Europe/Oslo\n[hotspot]\npassword = {PASSWORD}\n")
        self.save(f"name = Hall\npassword = {PASSWORD}\n")
        until(lambda: "blocked" not in sh("rfkill -no SOFT").split())
        self.start_router("ssid=Hall\n" + WPA)
        self.expect('joined "Hall"')
        # This kernel has no table of countries, so the test stops at the supplicant.
        self.expect('"NO"', lambda: sh(
            "busctl get-property fi.w1.wpa_supplicant1 $(busctl tree --list fi.w1.wpa_supplicant1 |"
            "grep -m1 'Interfaces/[0-9]*$') fi.w1.wpa_supplicant1.Interface Country"))
        UNIT.ask("service on")
        for _ in range(2):
            self.header.tap(START)
        seen = set()
        until(lambda: seen.add(UNIT.status()["digits"]) or {"IP", "50"} <= seen, 60, step=0.3)
        self.header.tap(BUTTONS[0])
        self.expect("Hotspot   up as")
        self.assertIn(sh("nmcli -g 802-11-wireless-security.wps-method connection show id "
                         "simon-hotspot").split()[0], ["0x1", "1"])

    def test_it_joins_late_and_again_and_the_status_says_so(self):
        self.save(f'name = "Main hall"\npassword = {PASSWORD} \n')
        # The router's radio is blocked along with the cabinet's, so it starts second.
        until(lambda: "blocked" not in sh("rfkill -no SOFT").split())
        self.start_router("ssid=Main hall\n" + WPA.replace(PASSWORD, "another one"))
        self.expect("did not accept the password")
        sh("systemctl start simon-watch simon-desk")
        self.assertRegex(self.saved_status(), 'no network address.\nWi-Fi +NOT JOINED to "Main')

        self.start_router("ssid=Main hall\n" + WPA)
        self.expect('192.0.2.50\nWi-Fi     joined "Main hall"', self.saved_status)
        self.assertEqual(sh("iw dev wlan0 get power_save"), "Power save: off")
        self.assertEqual(sh("nmcli -g 802-11-wireless.band connection show id simon"), "bg")

        self.start_router("ssid=Guests\nignore_broadcast_ssid=1\n")
        self.expect("no network with that name")
        self.save("name = Guests\npassword =\n")
        self.expect('joined "Guests"')
        self.save("name = Guests\npassword = short\n")
        self.expect("NOT JOINED: /boot/firmware/simon-wifi.txt.txt:2: a Wi-Fi password has")
