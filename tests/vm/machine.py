"""Builds and boots the guest: a real kernel, with simulated GPIO, sound and I2C, under systemd."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
RELEASES = ["bookworm", "trixie"]
AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]

MASKED = ["serial-getty@ttyS0.service", "getty.target", "timers.target", "mosquitto.service",
          "ldconfig.service", "systemd-journal-catalog-update.service", "systemd-logind.service"]
# A Wi-Fi test unmasks and starts these itself.
MASKED += ["NetworkManager.service", "wpa_supplicant.service", "hostapd.service"]
# On a busy host, the kernel's test of its timer can fail, and stop the boot.
KERNEL_LINE = ("root=/dev/vda rw console=ttyS0 quiet loglevel=2 tsc=reliable no_timer_check "
               "systemd.show_status=0 " + " ".join(f"systemd.mask={unit}" for unit in MASKED))
# Runs /share/main with no systemd, for a quick boot.
INIT = 'init=/bin/sh -- -c "mount -t 9p -o trans=virtio share /mnt && exec sh /mnt/main"'
TERMINAL_CODES = re.compile(r"\x1b(\[[^a-zA-Z]*[a-zA-Z]|\][^\a]*\a)")


def output(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True,
                          **options).stdout.strip()


def make_image(root):
    unit = HERE / "simon-test.service"
    image = Path(f"{root}-{hashlib.sha256(unit.read_bytes()).hexdigest()[:8]}.img")
    if not image.exists():
        print(f"==> making {image}", flush=True)
        part = image.with_suffix(".part")
        with part.open("wb") as file:
            file.truncate(2 << 30)
        output(*AS_ROOT, "install", "-m644", unit, root / "etc/systemd/system")
        output(*AS_ROOT, "ln", "-sft", root / "etc/systemd/system/multi-user.target.wants",
               f"../{unit.name}")
        output(*AS_ROOT, "/sbin/mke2fs", "-qt", "ext4", "-E", "lazy_itable_init=0", "-d", root,
               part)
        part.rename(image)
    return image


def lines_of(qemu, silence):
    """What the guest says. It is killed if it says nothing for that many seconds."""
    while True:
        timer = threading.Timer(silence, qemu.kill)
        timer.start()
        line = qemu.stdout.readline()
        timer.cancel()
        if not line:
            return
        yield TERMINAL_CODES.sub("", line).rstrip()


class Machine:
    """The guest runs /share/main at each boot. It has a small spare disk, /dev/vdb."""

    def __init__(self, release):
        self.release, self.made = release, time.monotonic()
        self.kernel = Path(output(HERE / "build-kernel"))
        self.root = Path(output(HERE / "build-guest", release))
        self.folder = Path(tempfile.mkdtemp(prefix="simon-vm-"))
        self.share, self.disk = self.folder / "share", self.folder / "root.qcow2"
        self.share.mkdir()
        output("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", make_image(self.root),
               self.disk)
        output("/sbin/mke2fs", "-qt", "ext4", self.folder / "card", "16M")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        shutil.rmtree(self.folder)

    def load(self, main):
        """Builds the package and lays it in the share, with the tests."""
        shutil.copy(output(HERE / "build-package", self.release), self.share)
        for folder in "tests", "image":
            shutil.copytree(TOP / folder, self.share / "source" / folder)
        for module in self.kernel.glob("*.ko"):
            shutil.copy(module, self.share)
        (self.share / "main").write_text(main + "\n")

    def start(self, *options, kernel_line="", card_options=""):
        """Boots once. What the guest writes to its root lasts as long as this Machine."""
        return subprocess.Popen([
            "qemu-system-x86_64", "-m", "1G", "-nodefaults", "-display", "none", "-serial", "stdio",
            "-accel", "tcg", "-no-reboot",
            "-kernel", self.kernel / "bzImage", "-append", f"{KERNEL_LINE} {kernel_line}",
            "-drive", f"file={self.disk},if=virtio,format=qcow2,cache=unsafe",
            "-drive", f"file={self.folder}/card,if=virtio,format=raw,cache=unsafe{card_options}",
            "-virtfs", f"local,path={self.share},mount_tag=share,security_model=none",
            *options,
        ], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, errors="replace")

    def run(self, silence, prefix=""):
        """On the virtual clock: 1 ns an instruction, and no waiting when the guest is idle."""
        with self.start("-icount", "shift=0,sleep=off") as qemu:
            for line in filter(None, lines_of(qemu, silence)):
                clock = f"{time.monotonic() - self.made:4.0f} s " if prefix else ""
                if not line.startswith("reboot: "):
                    print(prefix + clock + line, flush=True)
        if qemu.returncode:
            print(f"{prefix}the guest was stopped: it failed, or said nothing for {silence} s")
        elif (self.share / "again").exists():
            (self.share / "again").unlink()
            self.run(silence, prefix)
