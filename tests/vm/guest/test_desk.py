"""The installed timer, on a read-only FAT boot partition."""

import shutil
import time
from pathlib import Path

from cabinet import BARE, UNIT, CabinetCase, sh
from harness import SOURCE

BOOT = Path("/boot/firmware")
SAMPLE = SOURCE / "tests/released/1.1.0/sample-backup.json"


class Desk(CabinetCase):
    def test_it_is_off_until_enabled_and_then_writes_soon_and_hourly_from_its_sandbox(self):
        disk = sh("mkfs.vfat -C /tmp/boot.img 4096 >/dev/null; losetup -f --show /tmp/boot.img")
        sh(f"mount --mkdir {disk} {BOOT}")
        self.addCleanup(sh, f"systemctl stop simon-desk.timer; umount {BOOT}; losetup -d {disk}")
        shutil.copy(SAMPLE, BOOT / "simon-restore.json")
        sh(f"mount -o remount,ro {BOOT}")
        self.unit(BARE + "[cabinet]\nattract = off")
        self.assertEqual(sh("systemctl show simon-desk.timer -P UnitFileState"), "disabled")
        sh("systemctl start simon-desk.timer; sleep 45")
        self.assertIn("has been restored", (BOOT / "simon-status.txt").read_text())
        self.assertEqual(UNIT.status()["credits"], 3)
        UNIT.ask("credits 7")
        for seconds, credits in [(3500, 3), (120, 7)]:
            time.sleep(seconds)
            self.assertIn(f'"credits": {credits},', (BOOT / "simon-backup.json").read_text())
        self.assertIn(" vfat ro,", sh(f"grep {BOOT} /proc/mounts"))
