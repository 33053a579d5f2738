"""A whole job done from a phone: the hotspot, the installed units, and a read-only FAT card."""

import json
import shutil
import time
from pathlib import Path

import audio
import test_card
from cabinet import NO_DISPLAY, UNIT, sh
from harness import run, until
from test_card import BOOT, IMAGE, NOTES, PASSWORD, TREE, WPA
from web import ADMIN, Settings, wave_file

load_tests = test_card.load_tests
NAME, HOTSPOT_PASSWORD = "Caf\u00e9 hall", "only ours 1"
CARD = (f"[cabinet]\nname = {NAME}\nattract = off\n[classic]\nsteps = 20 ; rounds\n"
        f"[audio]\nlatency = 20ms\nsleep_after = 1s\n[hotspot]\npassword = {HOTSPOT_PASSWORD}\n"
        f"[web]\nadmin_secret = {ADMIN}\n{NO_DISPLAY}")
UNMANAGED = Path("/etc/NetworkManager/conf.d/cable.conf")
SERVICES = "simond simon-web simon-wifi"


class Phone(Settings):
    def __init__(self, folder):
        self.folder = folder
        (folder / "lease").write_text('#!/bin/sh\n[ "$1" != bound ] || '
                                      f'echo "$ip/$mask router=$router" >{folder}/leased\n')
        (folder / "lease").chmod(0o755)

    def join(self, name=NAME):
        """Returns the router that the hotspot offers."""
        self.leave()
        (self.folder / "wifi").write_text(
            f'network={{\nssid={name.encode().hex()}\npsk="{HOTSPOT_PASSWORD}"\n'
            "scan_freq=2437\n}\n")
        sh(f"""systemd-run -u test-phone ip netns exec phone wpa_supplicant -iwlan2 \\
                -c{self.folder}/wifi
            ip netns exec phone busybox udhcpc -i wlan2 -nq -t 20 -T 2 -s {self.folder}/lease""")
        address, router = (self.folder / "leased").read_text().split()
        sh(f"ip -n phone address replace {address} dev wlan2")
        return router

    def leave(self):
        run("systemctl", "stop", "test-phone")

    def ask(self, path, body=None, secret=None, method=None):
        sent = self.folder / "body"
        sent.write_bytes(body.encode() if isinstance(body, str) else body or b"")
        result = run("ip", "netns", "exec", "phone", "curl", "-sm100", "-w%{http_code}",
                     f"-HAuthorization: Bearer {secret}", *(["-X", method] if method else []),
                     *(["--data-binary", f"@{sent}"] if body is not None else []),
                     f"http://192.168.4.1{path}")
        text = result.stdout[:-3]
        return int(result.stdout[-3:]), json.loads(text) if text[:1] == "{" else text


class PhoneCase(test_card.RadioCase):
    files = {"simon.ini": CARD}

    def setUp(self):
        super().setUp()
        self.cards()
        self.image, self.phone = Path("/tmp/card.img"), Phone(self.folder())
        # With a device tree, the clock is not trusted by itself.
        sh(f"mount -t tmpfs tmpfs {TREE.parent}; mkdir -p {TREE}/base")
        self.addCleanup(sh, f"umount {TREE.parent}")
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        self.addCleanup(self.phone.leave)
        sh(f"mkfs.vfat -C {self.image} 16384; mount -o loop,utf8 {self.image} {BOOT}")
        self.addCleanup(sh, f"systemctl stop {SERVICES}; umount {BOOT}; rm {self.image}")
        self.fill_card()
        sh("date -s 2020-01-01")
        self.unit(None)
        sh("systemctl restart simon-web simon-wifi")

    def fill_card(self):
        for name, text in self.files.items():
            (BOOT / name).write_text(text, newline="\r\n")
        sh(f"mount -o remount,ro {BOOT}")

    def new_card(self):
        sh(f"""systemctl stop {SERVICES}; mount -o remount,rw {BOOT}
            rm -rf {BOOT}/* {NOTES}/* /var/lib/simond/*""")
        self.fill_card()
        sh(f"systemctl start {SERVICES}")

    def hotspot(self, words):
        self.expect(f"Hotspot   {words}")

    def cut_power(self):
        """Keeps only what has reached the card's blocks."""
        shutil.copy(self.image, "/tmp/cut.img")
        sh(f"""systemctl stop {SERVICES}; umount {BOOT}; rm -r {NOTES}/*
            mv /tmp/cut.img {self.image}; mount -o loop,utf8 {self.image} {BOOT}
            mount -o remount,ro {BOOT}; systemctl start {SERVICES}""")

    def done(self, answer):
        self.assertEqual(answer[0], 200, f"{answer}{run('journalctl', '-n', '30').stdout}")
        return answer[1]


class FromAPhone(PhoneCase):
    def test_a_cable_keeps_the_addresses_that_the_hotspot_would_take(self):
        """Two radios with no access point stand in for the cable."""
        self.hotspot("up as")
        self.addCleanup(sh, "cd /proc/sys/net/ipv4/conf/all; echo 0 | tee arp_ignore arp_announce")
        sh(f"""/lib/systemd/systemd-sysctl {IMAGE}/etc/sysctl.d/50-simon.conf
            ip -n phone link set wlan2 name cable
            ip netns exec phone iw dev cable set type ibss
            printf '[keyfile]\\nunmanaged-devices=interface-name:cable' >{UNMANAGED}
            nmcli general reload conf
            ip netns exec phone iw phy $(ip netns exec phone ls /sys/class/ieee80211) set netns 1
            ip netns exec venue iw dev wlan1 set type ibss
            for end in 'env cable' 'ip netns exec venue env wlan1'; do
                ${{end% *}} ip link set ${{end##* }} up
                ${{end% *}} iw dev ${{end##* }} ibss join cable 2412 fixed-freq 02:00:00:00:00:01
            done
            ip address add 192.0.2.9/24 dev cable""")
        self.addCleanup(UNMANAGED.unlink)

        def answers_for(address):
            return run("ip", "netns", "exec", "venue", "busybox", "arping", "-fc5", "-Iwlan1",
                       address).returncode == 0

        until(lambda: answers_for("192.0.2.9"), 60)
        self.assertFalse(answers_for("192.168.4.1"))
        self.hotspot("up as")

        sh("ip address add 192.168.5.9/22 dev cable")
        self.hotspot("down, since the network on the cable also uses 192.168.4.1")
        self.assertIn("dev cable", sh("ip route get 192.168.4.1"))
        sh("ip address flush dev cable")
        self.hotspot("up as")

    def test_the_plinth_stays_shut(self):
        phone = self.phone
        self.hotspot(f'up as "{NAME}"')
        self.assertEqual(phone.join(), "router=")
        self.assertIn("<h1>", self.done(phone.ask("/")))
        self.assertEqual(self.done(phone.admin("settings"))["cards"],
                         ["plughw:CARD=Loopback,DEV=0"])

        self.assertEqual(UNIT.device("clock")["state"], "cannot be checked")
        self.assertEqual(self.done(phone.admin("clock", {"time": 1800000000}))["chip"], "none")
        self.done(phone.admin("sounds/win.wav", wave_file(0.5), "PUT"))
        # While the replaced file is open, the card cannot be made read-only again.
        sh(f"systemd-run sh -c 'exec sleep 3 <{BOOT}/simon.ini'; sleep 0.2")
        self.done(phone.save({"classic steps": "6", "hours timezone": "America/Chicago",
                              "sounds win": "win.wav"}))
        self.assertIn(" vfat ro,", sh(f"grep {BOOT} /proc/mounts"))
        UNIT.wait(rounds=6)
        until(lambda: "2027-01-15 02:0" in UNIT.device("clock")["detail"])
        self.assertEqual(phone.state()["state"], "in force")
        self.assertIn("date,", self.done(phone.admin("days.csv")))

        UNIT.ask("sleep")
        recording = audio.Recording()
        self.done(phone.admin("sounds/other.wav", wave_file(0.5, 700), "PUT"))
        for name in "other", "win":
            self.done(phone.admin(f"hear/{name}.wav", ""))
            time.sleep(4)
        self.assertEqual([round(pitch, -1) for pitch in recording.pitches()], [700, 1000])
        self.assertIn(" vfat ro,", sh(f"grep {BOOT} /proc/mounts"))

        self.done(phone.save({"hotspot password": "a passing one"}))
        self.expect("POSSIBLE-PSK-MISMATCH", lambda: sh("journalctl -n 50 -u test-supplicant"))
        sh(f"mount -o remount,rw {BOOT}; sed -i 's/a passing one/{HOTSPOT_PASSWORD}/' "
           f"{BOOT}/simon.ini; mount -o remount,ro {BOOT}")

        self.cut_power()
        UNIT.wait(rounds=6, faults=[])
        self.assertIn(b"steps = 6 ; rounds\r\n", (BOOT / "simon.ini").read_bytes())
        self.hotspot("up as")
        phone.join()

        self.start_router("ssid=Venue\n" + WPA)
        wifi = {"name": "Venue", "password": "a wrong one"}
        self.assertIn("[web] listen", phone.admin("wifi", wifi)[1]["message"])
        self.assertEqual(phone.save({"hotspot password": ""})[0], 400)
        self.done(phone.save({"web listen": "0.0.0.0:8080"}))
        self.done(phone.admin("wifi", wifi))
        self.expect("did not accept the password")
        self.hotspot("up as")
        phone.join()
        self.assertIn("did not accept the password", phone.state()["wifi"])

        phone.leave()
        self.stop_router()
        time.sleep(14 * 60)
        self.hotspot("up as")
        time.sleep(60)
        self.hotspot("down; for it to come up, enter service mode")
        UNIT.ask("service on")
        self.hotspot("up as")
        self.assertRegex(self.status(), "Hotspot +up as")

        phone.join()
        self.start_router("ssid=Venue\n" + WPA.replace(PASSWORD, wifi["password"]))
        self.done(phone.admin("wifi", wifi))
        self.hotspot("down, since the cabinet has joined")
        self.assertEqual(run("systemctl", "is-active", "-q", "simon-hotspot-dhcp").returncode, 3)
        self.assertIn("<h1>", sh("ip netns exec venue curl -sm20 http://192.0.2.50:8080/"))
