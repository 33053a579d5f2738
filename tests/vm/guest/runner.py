"""Runs inside the guest: installs the package, runs the tests, and reboots where they ask."""

import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PROGRESS = Path("/root/progress.json")
# For 20 s of uptime the daemon raises no fault for missing hardware. Tests start a second later.
BOOT_GRACE = 21
# With --split, a release runs all that it has of these. They show its own libgpiod and packaging,
# or they need Debian 13. Each other test runs on one release.
NOT_SPLIT = ("test_buttons", "test_card", "test_chips", "test_first_start", "test_phone",
             "test_whole_life")


def flatten(suite):
    for item in suite:
        yield from flatten(item) if isinstance(item, unittest.TestSuite) else [item]


def chosen(patterns):
    """Tests in `slow_*.py` run only when they are asked for by name."""
    found = unittest.TestLoader().discover(Path(__file__).parent, "*_*.py")
    return [test for test in flatten(found)
            if any(pattern in test.id() for pattern in patterns) or "_FailedTest" in test.id()
            or not (patterns or test.id().startswith("slow_"))]


def share_of(tests):
    """SHARE is 0 or 1 with --split. Debian 13 is 1, and gets less because of its Wi-Fi tests."""
    if not os.environ.get("SHARE"):
        return tests
    split = [test.id() for test in tests if not test.id().startswith(NOT_SPLIT)]
    thirds = set(split[::3])
    others = set(split) - thirds if os.environ["SHARE"] == "1" else thirds
    return [test for test in tests if test.id() not in others]


def install():
    # Indexing the man pages takes an emulated machine longer than the installation does.
    Path("/var/lib/man-db/auto-update").unlink(missing_ok=True)
    subprocess.run("dpkg -i /opt/*.deb && systemctl stop simond", shell=True, check=True,
                   capture_output=True)


def keep_off_the_disk():
    """
    While the guest waits for its disk the clock leaps ahead, which would spoil any timing. So the
    tests' folders are in memory, behind a loop device, since simond reports records on tmpfs.
    """
    tempfile.tempdir = "/tmp/disk"
    subprocess.run("""
        set -e
        mount -t tmpfs tmpfs /tmp
        mke2fs -qt ext4 -O ^has_journal /tmp/disk.img 256M >/dev/null
        mount --mkdir $(losetup -f --show /tmp/disk.img) /tmp/disk
        insmod /opt/snd-pcm.ko
        programs=$(which simond simonctl simon-decode simon-history arecord aplay insmod rmmod \\
            udevadm systemctl journalctl ps)
        cat $programs $(ldd $programs | awk '$3 ~ /^\\// { print $3 }' | sort -u) \\
            $(find /usr/share/alsa -path '*/ucm*' -prune -o -type f -print) >/dev/null
    """, shell=True, check=True)


def prepare():
    if not PROGRESS.exists():
        install()
    keep_off_the_disk()


def main():
    prepare()
    time.sleep(max(0, BOOT_GRACE - time.monotonic()))
    passed, failed = json.loads(PROGRESS.read_text()) if PROGRESS.exists() else (0, 0)
    for test in share_of(chosen(sys.argv[1:]))[passed + failed:]:
        result = test.run()
        good = result.wasSuccessful()
        print(f"{'ok  ' if good else 'FAIL'} {test.id()}")
        for _, trace in result.errors + result.failures:
            print(trace)
        passed, failed = passed + good, failed + (not good)
        PROGRESS.write_text(json.dumps([passed, failed]))
        if test.id().endswith("_then_reboot"):
            Path("/share/again").touch()
            subprocess.run(["systemctl", "reboot", "--force"])
            time.sleep(600)
    Path("/share/result.json").write_text(json.dumps([passed, failed]))


if __name__ == "__main__":
    main()
