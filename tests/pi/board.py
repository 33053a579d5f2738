"""An emulated Raspberry Pi 3, with a root shell on its serial port and its header within reach."""

import os
import queue
import re
import socket
import subprocess
import threading
from pathlib import Path

from harness import run, until

# The BCM2835's GPIO registers, and its interrupt.
GPIO = 0x3f200000
SET, CLEAR, EVENTS = 0x1c, 0x28, 0x40
INTERRUPT = "set_irq_in /machine/soc/peripherals/ic gpu-irq 49"
# QEMU has no VideoCore for these to talk to, and arming its watchdog resets it at once.
# cdc_subset would take its network adapter, and cannot drive it.
NOT_EMULATED = "vc4,bcm2835_vchiq,vchiq,raspberrypi_cpufreq,bcm2835_wdt,cdc_subset"
TEST_WORDS = (f"console=ttyAMA0 loglevel=1 cryptomgr.notests modprobe.blacklist={NOT_EMULATED} "
              "systemd.debug_shell=ttyAMA0 systemd.mask=serial-getty@ttyAMA0.service "
              "systemd.show_status=0")
SLOW = 900


def qemu_command():
    tree = Path(os.environ["SIMON_QEMU"])
    libraries, = tree.glob("usr/lib/*-linux-gnu")
    loader, = libraries.glob("ld-linux-*")
    return ["env", f"QEMU_MODULE_DIR={libraries}/qemu", loader, "--library-path", libraries,
            tree / "usr/bin/qemu-system-aarch64", "-L", tree / "usr/share/qemu"]


def firmware_options(card, folder):
    """Does what the Pi's boot firmware would, which QEMU lacks."""
    files = dict(re.findall(r"(?m)^(kernel|initramfs)[= ](\S+)", card.text("config.txt")))
    for name, source in {**files, "dtb": "bcm2837-rpi-3-b.dtb"}.items():
        (folder / name).write_bytes(card.read(source))
    run("fdtput", "-r", folder / "dtb", "/soc/serial@7e201000/bluetooth", check=True)
    run("fdtput", "-ts", folder / "dtb", "/", "serial-number", "00000000c0ffee42", check=True)
    line = re.sub(r"console=\S+", "", card.text("cmdline.txt").strip())
    return ["-kernel", folder / "kernel", "-initrd", folder / "initramfs", "-dtb", folder / "dtb",
            "-append", f"{line} {TEST_WORDS}"]


class Debugger:
    """The little of gdb's remote protocol that it takes to answer one read of a register."""

    def __init__(self, connection):
        self.connection = connection
        self.ask("qXfer:features:read:target.xml:0,fff")  # or registers are refused

    def send(self, packet):
        self.connection.sendall(f"${packet}#{sum(packet.encode()) % 256:02x}".encode())

    def receive(self):
        data = b""
        while not (packet := re.search(rb"\$(.*)#..", data)):
            data += self.connection.recv(1)
        self.connection.sendall(b"+")
        return packet[1].decode()

    def ask(self, packet):
        self.send(packet)
        return self.receive()

    def number(self, packet):
        return int.from_bytes(bytes.fromhex(self.ask(packet)), "little")

    def set_register(self, register, value):
        self.ask(f"P{register:x}={value.to_bytes(8, 'little').hex()}")

    def skip_load(self, value):
        """At a watchpoint: has the load instruction yield this value."""
        counter = self.number("p20")
        self.set_register(self.number(f"m{counter:x},4") & 31, value)
        self.set_register(0x20, counter + 4)


class Board:
    """Its clock counts instructions, and leaps ahead whenever it is idle."""

    def __init__(self, card, folder, buttons):
        self.folder, self.recording = folder, folder / "sound.wav"
        self.console, self.edges, self.debugger = "", [], None
        self.replies = queue.Queue()
        self.qemu = subprocess.Popen([
            *qemu_command(), "-M", "raspi3b", "-icount", "shift=0,sleep=off", "-display", "none",
            "-no-reboot", "-monitor", "none", "-serial", "stdio", *firmware_options(card, folder),
            "-drive", f"if=sd,format=raw,cache=unsafe,file={card.path}",
            "-audiodev", f"wav,id=sound,path={self.recording}",
            "-device", "usb-kbd", "-device", "usb-audio,audiodev=sound",
            "-netdev", "user,id=net,restrict=on", "-device", "usb-net,netdev=net",
            "-accel", "tcg", "-qtest", f"unix:{folder}/qtest,server=on,wait=off",
            "-qtest-log", "none", "-gdb", f"unix:{folder}/gdb,server=on,wait=off",
        ], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.bus = self.connect("qtest")
        self.readers = [threading.Thread(target=read, daemon=True)
                        for read in (self.read_console, self.read_bus)]
        for reader in self.readers:
            reader.start()
        self.command("irq_intercept_out /machine/soc/peripherals/gpio")
        # QEMU has no pull-ups.
        self.command(f"writel {GPIO + SET} {sum(1 << pin for pin in buttons)}")

    def connect(self, name):
        connection = socket.socket(socket.AF_UNIX)
        until(lambda: connection.connect_ex(str(self.folder / name)) == 0)
        return connection

    def read_console(self):
        while data := self.qemu.stdout.read(4096):
            self.console += data.decode(errors="replace").replace("\r", "")

    def read_bus(self):
        with self.bus.makefile() as lines:
            for words in map(str.split, lines):
                if words[0] == "IRQ":
                    self.edges.append((int(words[2]), words[1] == "raise"))
                else:
                    self.replies.put(words[0])

    def command(self, text):
        self.bus.sendall(f"{text}\n".encode())
        assert self.replies.get(timeout=SLOW) == "OK", text

    def expect(self, pattern):
        try:
            found = until(lambda: re.search(pattern, self.console, re.S), SLOW, 0.01)
        except AssertionError:
            raise AssertionError(f"no {pattern!r} in: {self.console[-3000:]}") from None
        self.console = self.console[found.end():]
        return found

    def log_in(self):
        self.expect("# $")
        self.qemu.stdin.write(b"stty -echo; PS1=; export SYSTEMD_PAGER= TERM=dumb\n")
        self.sh("true")

    def sh(self, command):
        self.qemu.stdin.write(f"printf '%s\\n' '<''<'; {command}; echo '>''>'\n".encode())
        return self.expect("<<\n(.*?)>>\n")[1].strip()

    def drive(self, pin, high):
        """QEMU's pins raise no events, so the driver's read of them is answered from outside."""
        if not self.debugger:
            mapping = self.sh("echo 1 >/proc/sys/kernel/kptr_restrict;"
                              f"grep phys={GPIO:#018x} /proc/vmallocinfo")
            self.debugger = Debugger(self.connect("gdb"))
            self.debugger.ask(f"Z3,{int(mapping.split('-')[0], 16) + EVENTS:x},4")
            self.debugger.send("c")
        self.command(f"writel {GPIO + (SET if high else CLEAR)} {1 << pin}")
        self.command(f"{INTERRUPT} 1")
        self.debugger.ask("Hg" + re.search("thread:([^;]+)", self.debugger.receive())[1])
        self.command(f"{INTERRUPT} 0")
        self.debugger.skip_load(1 << pin)
        self.debugger.send("c")

    def cut_power(self):
        if self.qemu.poll() is not None:
            return
        self.qemu.kill()
        for reader in self.readers:
            reader.join()
        self.qemu.communicate()
        self.bus.close()
        if self.debugger:
            self.debugger.connection.close()
