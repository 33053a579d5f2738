"""A card's image, booted as it is, and run from its boot partition alone."""

import array
import base64
import csv
import json
import os
import statistics
import tempfile
from pathlib import Path

from harness import SOURCE, Case, run, until
from pi.board import SLOW, Board
from pi.card import Card
from vm.guest.audio import notes_in

BUTTONS, LAMPS, PITCHES = [5, 6, 12, 13], [22, 23, 24, 25], [415, 310, 252, 209]
START, STRICT = 16, 26
# An idle guest's clock races ahead of the player, so nothing here may wait for one.
CONFIG = ("[cabinet]\r\nabandon = off\r\nattract = off\r\n[buttons]\r\nstuck = off\r\n"
          "[display]\r\ndriver = none\r\n[classic]\r\nsteps = 2\r\n")
CONSOLE = "[web]\r\nlisten = 127.0.0.1:8080\r\nadmin_secret = only-ours\r\n"
HOTSPOT = "[hotspot]\r\npassword = only for staff\r\nalways = yes\r\n"
IMAGER = (" systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot"
          " systemd.unit=kernel-command-line.target")
BACKUP = (SOURCE / "tests/released/1.1.0/sample-backup.json").read_text()


def setUpModule():
    global folder, IMAGE
    folder = tempfile.TemporaryDirectory(prefix="simon-pi-")
    IMAGE = Path(folder.name) / "card.img"
    run("sh", "-c", 'xz -dc "$0" >"$1"', os.environ["SIMON_IMAGE"], IMAGE, check=True)


def tearDownModule():
    folder.cleanup()


def pitch(note, rate):
    """By its commonest period, since QEMU's sound card drops most of the packets."""
    rises = [at for at, (a, b) in enumerate(zip(note, note[1:])) if a < 0 <= b]
    return rate / statistics.mode([b - a for a, b in zip(rises, rises[1:])] or [rate])


class Cards(Case):
    def setUp(self):
        self.card = Card(IMAGE, self.folder() / "card")

    def switch_on(self):
        """Returns once the boot partition's files have been written."""
        self.pi = Board(self.card, self.folder(), [*BUTTONS, START, STRICT])
        self.addCleanup(self.pi.cut_power)
        self.pi.log_in()
        self.pi.sh("until [ \"$(systemctl show simon-desk -P ExecMainExitTimestampMonotonic)\""
                   " -gt 0 ]; do sleep 10; done 2>/dev/null")

    def switch_off(self):
        """Returns the status file."""
        self.pi.cut_power()
        return self.card.text("simon-status.txt")

    def status(self):
        return json.loads(self.pi.sh("simonctl --json status"))

    def console(self, method, path, **fields):
        """The base has no HTTP client, so bash sends the request."""
        body = json.dumps(fields) if fields else ""
        request = (f"{method} /api/{path} HTTP/1.0\r\nAuthorization: Bearer only-ours\r\n"
                   f"Content-Length: {len(body)}\r\n\r\n{body}")
        return json.loads(self.pi.sh(
            "bash -c 'exec 3<>/dev/tcp/127.0.0.1/8080; "
            f"echo {base64.b64encode(request.encode()).decode()} | base64 -d >&3; tail -1 <&3'"))

    def push(self, pin):
        for high in False, True:
            self.pi.drive(pin, high)
            self.pi.sh("sleep 0.1")

    def lit_since(self, edge):
        return [LAMPS.index(pin) for pin, high in self.pi.edges[edge:] if high and pin in LAMPS]

    def win(self):
        """Goes by the lamps alone. Returns the last series."""
        series = [START]
        for length in 1, 2:
            for pin in series:
                self.push(pin)
            until(lambda: self.status()["phase"] == "response", SLOW)
            series = [BUTTONS[pad] for pad in self.lit_since(0)[-length:]]
        for pin in series:
            self.push(pin)
        return [BUTTONS.index(pin) for pin in series]

    def test_a_win_outlasts_a_power_cut_and_the_root_is_never_written(self):
        root, clusters = self.card.digest(2), self.card.folder_clusters()
        self.card.write("simon.ini", CONFIG + CONSOLE)
        self.switch_on()
        self.assertEqual(self.status()["faults"], [])
        self.assertIn("pinctrl-bcm2835", self.pi.sh("cat /sys/kernel/debug/gpio"))
        self.assertEqual(self.pi.sh("systemctl --failed --no-legend"), "")
        self.assertEqual(self.pi.sh("systemctl show -P RuntimeWatchdogUSec"), "1min")
        self.assertEqual(self.pi.sh("cut -d: -f2 /etc/shadow | grep -v '^[!*]'"), "")
        self.assertEqual(self.pi.sh("systemctl is-active ssh"), "inactive")
        self.assertRegex(self.pi.sh("grep /boot/firmware /proc/mounts"), " vfat ro,")
        series = self.win()
        self.pi.sh("sleep 5")
        revision = self.console("GET", "settings/state")["revision"]
        self.assertEqual(self.console("POST", "settings", revision=revision, changes=[
            {"section": "cabinet", "key": "name", "value": "Hall"},
            {"section": "hours", "key": "timezone", "value": "Asia/Calcutta"}]), {"ok": True})
        self.assertEqual(self.status()["name"], "Hall")
        self.assertRegex(self.pi.sh("grep /boot/firmware /proc/mounts"), " vfat ro,")
        addresses = "".join(self.pi.sh("hostname -I").split()[:1])
        status = self.switch_off()
        self.assertRegex(status, f"(?s)None. The cabinet is running.*NETWORK.*{addresses}")
        self.assertNotIn("Warning", status)
        self.assertIn("name = Hall", self.card.text("simon.ini"))
        sound = self.pi.recording.read_bytes()
        rate = int.from_bytes(sound[24:28], "little")
        samples = array.array("h", sound[44:len(sound) // 4 * 4])[::2]
        heard = [min(range(4), key=lambda pad: abs(PITCHES[pad] - hertz))
                 for note in notes_in(samples, rate)
                 if min(abs((hertz := pitch(note, rate)) - each) for each in PITCHES) < 4]
        self.assertIn(str([series[0], series[0], *series])[1:-1], str(heard))

        self.switch_on()
        self.switch_off()
        rows = list(csv.DictReader(self.card.text("simon-days.csv").splitlines()))
        self.assertEqual([(row["clock"], row["wins"], row["best"]) for row in rows if row["game"]],
                         [("not set", "1", "2")])
        self.assertEqual(self.card.digest(2), root)
        self.assertEqual(self.card.folder_clusters(), clusters, "the boot folder had to grow")

    def test_the_set_up_leads_to_a_game_and_a_part_gets_its_firmware_lines(self):
        blank = self.card.text("simon-setup.txt")
        self.card.write("simon-setup.txt", blank.rstrip() + " only-ours")
        self.switch_on()
        self.assertEqual(self.lit_since(0), [])
        changes = self.console("GET", "kinds")["kinds"]["home"]["changes"] + [
            dict(zip(["section", "key", "value"], each.split())) for each in (
                "cabinet name Kitchen", "cabinet abandon off", "cabinet attract off",
                "buttons stuck off", "display driver none", "classic steps 2", "classic cheer no")]
        revision = self.console("GET", "settings/state")["revision"]
        self.assertEqual(self.console("POST", "settings", kind="home", confirmed=True,
                                      changes=changes, revision=revision), {"ok": True})
        until(lambda: self.status()["name"] == "Kitchen", SLOW)
        self.pi.sh("sleep 5")
        self.win()
        self.assertEqual(self.status()["best"], 2)
        self.console("POST", "settings", confirmed=True, revision=0, changes=[
            {"section": "pixels", "key": "device", "value": "/dev/spidev0.0", "was": ""}])
        self.assertTrue(self.console("GET", "settings/state")["restart"])
        self.switch_off()
        self.assertEqual(self.card.text("simon-setup.txt"), "")
        self.assertIn("dtparam=spi=on", self.card.text("simon-firmware.txt"))

    def test_with_no_config_no_pin_is_driven_and_the_card_has_its_own_name_and_ssh(self):
        """Imager has added its settings, and this base sets no watchdog."""
        self.card.write("firstrun.sh", "#!/bin/sh\n")
        self.card.write("cmdline.txt", self.card.text("cmdline.txt").strip() + IMAGER)
        self.card.edit_root("rm /usr/lib/systemd/system.conf.d/40-rpi-enable-watchdog.conf")
        key = self.folder() / "key"
        run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", key, check=True)
        self.card.write("simon-ssh.txt.pub",
                        run("ssh-keygen", "-e", "-f", key).stdout.replace("\n", "\r\n"))
        self.card.write("simon-wifi.txt",
                        self.card.text("simon-examples/simon-wifi.txt").replace("name =", "name=A"))
        self.switch_on()
        self.assertEqual(self.pi.sh("grep -c simond /sys/kernel/debug/gpio"), "0")
        self.assertRegex(self.pi.sh("simond --setup 2>&1"), "/boot/firmware/simon.ini: .* remount")
        self.assertIn("simon:802-11-wireless", self.pi.sh("nmcli -g NAME,TYPE connection"))
        self.assertEqual(self.pi.sh(
            f"umask 077; echo {key.read_bytes().hex()} |"
            "perl -ne 'print pack q(H*), s/\\s//r' >/tmp/k;"
            "ssh -q -i /tmp/k -o StrictHostKeyChecking=no -n 127.0.0.1 id -un"), "root")
        self.assertEqual(self.pi.sh("systemctl show -P RuntimeWatchdogUSec"), "14s")
        self.assertEqual(self.pi.sh("systemctl is-active simon-watch"), "active")
        self.assertEqual(self.pi.sh("date +%Z"), "-00")
        self.assertRegex(self.switch_off(),
                         r"(?s)E1: .*firstrun.sh.* were ignored.*no pin is driven.*simon-c0ffee42"
                         r".*no Wi-Fi radio.*SSH +on.*DEFAULT WIRING")
        self.assertLessEqual({"simon-readme.txt", "simon-examples"}, set(self.card.names()))

    def test_it_is_ready_early_with_no_passing_fault(self):
        self.card.write("simon.ini", CONFIG + CONSOLE + HOTSPOT)
        self.switch_on()
        self.assertEqual(self.pi.sh("journalctl -b -u simond | grep -c ': E[0-9] '"), "0")
        self.assertEqual(self.pi.sh("systemctl is-active simon-web simon-wifi"), "active\nactive")
        exposure = self.pi.sh("systemd-analyze security simond | tail -1").split(": ")[1].split()[0]
        self.assertLessEqual(float(exposure), 0.9)
        mounted = self.pi.sh("dmesg | grep -m1 'EXT4-fs (mmcblk0p2): mounted'")
        ready, udev = [int(self.pi.sh(f"systemctl show {unit} -P ActiveEnterTimestampMonotonic"))
                       for unit in ("simond", "systemd-udevd")]
        self.assertLess(ready, udev)
        print(f"\nroot mounted at {float(mounted[1:mounted.index(']')]):.2f} s; "
              f"playable at {ready / 1e6:.2f} s; exposure {exposure}")

    def test_a_mistyped_config_is_explained(self):
        self.card.write("simon.ini", CONFIG.replace("steps", "stesp"))
        self.switch_on()
        self.assertRegex(self.switch_off(),
                         r"(?s)NOT RUNNING.*simon.ini:9: unknown key 'stesp'; did you mean 'steps'")

    def test_with_no_overlay_it_plays_and_warns(self):
        self.card.write("simon.ini", CONFIG)
        self.card.write("cmdline.txt", self.card.text("cmdline.txt").replace("=tmpfs", "=broken"))
        self.switch_on()
        self.assertEqual(self.pi.sh("findmnt -no FSTYPE /"), "ext4")
        self.win()
        self.assertRegex(self.switch_off(), "None. The cabinet is running.*\nWarning: .* overlay")

    def test_a_restore_and_then_a_destroyed_records_partition(self):
        self.card.write("simon.ini", CONFIG)
        self.card.write("simon-restore.json", BACKUP)
        self.switch_on()
        self.assertIn("has been restored", self.switch_off())
        self.assertNotIn("simon-restore.json", self.card.names())
        self.assertIn("2025-12-30,set,classic,40,", self.card.text("simon-days.csv"))

        self.card.destroy(3)
        self.switch_on()
        self.win()
        self.pi.sh("sleep 5")
        self.assertIn("E6: the records' partition was destroyed", self.switch_off())

        self.switch_on()
        self.assertIn("None. The cabinet is running", self.switch_off())
        backup = json.loads(self.card.text("simon-backup.json"))
        self.assertEqual(backup["records"]["games"]["classic"]["plays"], 42)
