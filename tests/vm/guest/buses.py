"""An I2C bus whose chips are plain memory, and a stand-in for a spidev."""

import ctypes
import fcntl
import os
import select
import struct
import threading
from pathlib import Path

from harness import run, until

I2C_SLAVE_FORCE, I2C_SMBUS = 0x0706, 0x0720


class I2C:
    def __init__(self, *addresses):
        run("insmod", "/opt/i2c-stub.ko", "chip_addr=" + ",".join(map(str, addresses)), check=True)
        self.folder, = Path("/sys/bus/i2c/devices").glob("i2c-*")
        self.number = int(self.folder.name[4:])

    def remove(self):
        run("udevadm", "settle")
        run("rmmod", "i2c-stub", check=True)

    def expander(self, address):
        """Returns the device's name."""
        (self.folder / "new_device").write_text(f"mcp23017 {address}")
        return f"{self.number}-{address:04x}"

    def transfer(self, address, reading, register, size, data):
        buffer = ctypes.create_string_buffer(data, 34)
        with open(f"/dev/i2c-{self.number}", "rb", 0) as bus:
            fcntl.ioctl(bus, I2C_SLAVE_FORCE, address)
            fcntl.ioctl(bus, I2C_SMBUS,
                        struct.pack("BBIP", reading, register, size, ctypes.addressof(buffer)))
        return buffer.raw

    def read(self, address, register):
        return self.transfer(address, 1, register, 2, b"")[0]

    def write(self, address, register, value):
        self.transfer(address, 0, register, 2, bytes([value]))


class Spidev:
    """A character device made with CUSE. It has spidev's major number, as DeviceAllow= expects."""

    PATH = "/dev/spidev0.0"
    OPEN, WRITE, IOCTL, INIT = 14, 16, 39, 4096

    def __init__(self):
        self.transfers, self.settings, self.running = [], {}, True
        self.cuse = os.open("/dev/cuse", os.O_RDWR)
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()
        until(lambda: os.path.exists("/dev/spi"))
        run("udevadm", "settle")
        run("sh", "-c", "chgrp spi /dev/spi && chmod 660 /dev/spi", check=True)
        os.symlink("spi", self.PATH)

    def remove(self):
        self.running = False
        self.thread.join()
        os.close(self.cuse)
        os.unlink(self.PATH)

    def answer(self, opcode, body):
        if opcode == self.INIT:
            return struct.pack("8I40x", 7, 31, 0, 0, 4096, 8192, 153, 0) + b"DEVNAME=spi\0"
        if opcode == self.WRITE:
            self.transfers.append(body[40:])
            return struct.pack("II", len(body) - 40, 0)
        if opcode == self.IOCTL:
            name = {1: "mode", 3: "bits", 4: "hertz"}[body[12]]
            self.settings[name] = int.from_bytes(body[32:], "little")
        return bytes(16 if opcode in (self.OPEN, self.IOCTL) else 0)

    def serve(self):
        while self.running:
            if select.select([self.cuse], [], [], 0.5)[0]:
                request = os.read(self.cuse, 1 << 17)
                _, opcode, unique = struct.unpack_from("IIQ", request)
                reply = self.answer(opcode, request[40:])
                os.write(self.cuse, struct.pack("IiQ", 16 + len(reply), 0, unique) + reply)
