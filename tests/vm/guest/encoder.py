"""A USB encoder or keyboard, made with uinput."""

import fcntl
import os
import struct
import subprocess
import time

ZERO_DELAY = "DragonRise Inc.   Generic   USB  Joystick  "
EV_KEY, EV_ABS = 1, 3
TRIGGER, KEY_A, KEY_Z, ABS_X = 288, 30, 44, 0
SET_EVENT, SET_KEY, SET_ABS, CREATE = 0x40045564, 0x40045565, 0x40045567, 0x5501


class Encoder:
    """As a chip is for a Player: `set` takes a key's code."""

    def __init__(self, name=ZERO_DELAY, keys=range(TRIGGER, TRIGGER + 12)):
        self.name, self.keys, self.fd = name, keys, None
        self.plug()

    def plug(self):
        self.fd = os.open("/dev/uinput", os.O_WRONLY)
        for request, codes in [(SET_EVENT, [EV_KEY, EV_ABS]), (SET_KEY, self.keys),
                               (SET_ABS, [ABS_X])]:
            for code in codes:
                fcntl.ioctl(self.fd, request, code)
        # struct uinput_user_dev: the name, a USB id, and the axes' maxima, minima, fuzz and flat.
        os.write(self.fd, struct.pack("80s4HI256i", self.name.encode(), 3, 0x79, 6, 1, 0,
                                      255, *[0] * 255))
        fcntl.ioctl(self.fd, CREATE)
        self.send(EV_ABS, ABS_X, 127)
        subprocess.run(["udevadm", "settle"], check=True)

    def unplug(self):
        if self.fd is not None:
            os.close(self.fd)
        self.fd = None

    def send(self, *fields):
        """One report: a kind, a code and a value for each of its events."""
        os.write(self.fd, struct.pack("16xHHi" * (len(fields) // 3), *fields) + bytes(24))

    def set(self, code, closed):
        self.send(EV_KEY, code, int(closed))

    def timed_press(self, code):
        """Returns the moment before the system call."""
        events = struct.pack("llHHi", 0, 0, EV_KEY, code, 1) + bytes(24)
        began = time.monotonic()
        os.write(self.fd, events)
        return began

    def tap(self, code):
        for closed in True, False:
            self.set(code, closed)
            time.sleep(0.06)
