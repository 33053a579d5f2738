"""The benchmark's instruments."""

import os
import re
import socket
import threading
import time
import urllib.request
from pathlib import Path

import audio
from gpio import TRACING
from web import SECRET


class Stopwatch:
    """The times, to the nanosecond, of a consumer's interrupts and of writes to some lines."""

    def __init__(self, consumer, chip, lines):
        self.events = {
            "irq/irq_handler_entry": f'name == "{consumer}"',
            "gpio/gpio_value": " || ".join(f"(gpio == {chip.base + line} && get == 0)"
                                           for line in lines),
        }
        (TRACING / "trace_clock").write_text("mono")
        (TRACING / "options/raw").write_text("1")
        (TRACING / "trace").write_text("")
        for event, condition in self.events.items():
            (TRACING / "events" / event / "filter").write_text(condition)
            (TRACING / "events" / event / "enable").write_text("1")

    def stop(self):
        """Returns the interrupts and the writes, in seconds."""
        (TRACING / "events/enable").write_text("0")
        found = re.findall(r"(?m)^\d+ \d+ (\d+) type: (\d+)", (TRACING / "trace").read_text())
        ids = [(TRACING / "events" / event / "id").read_text().strip() for event in self.events]
        return [[int(when) / 1e9 for when, kind in found if kind == wanted] for wanted in ids]


class Ear:
    """When each sound began at the loopback card, which must be playing already."""

    def __init__(self):
        card = Path("/proc/asound/Loopback")
        rate = re.search(r"rate: (\d+)", (card / "pcm0p/sub0/hw_params").read_text())[1]
        self.recording = audio.Recording(rate=int(rate))
        time.sleep(1)
        status = (card / "pcm1c/sub0/status").read_text()
        self.began = float(re.search(r"trigger_time: (\S+)", status)[1])

    def stop(self):
        rate = self.recording.rate
        marks = bytes(map(bool, self.recording.stop()))
        return [self.began + found.end() / rate
                for found in re.finditer(b"(?<!\0)\0{%d,}(?=\1)" % (rate // 20), marks)]


class Subscriber:
    """When each `press` event arrived, on a connection that is greeted so."""

    def __init__(self, family, address, greeting):
        self.times, self.connection = [], socket.socket(family)
        self.connection.connect(address)
        self.connection.sendall(greeting)
        threading.Thread(target=self.listen, daemon=True).start()
        time.sleep(1)

    @classmethod
    def to_socket(cls, path):
        return cls(socket.AF_UNIX, path, b"watch\n")

    @classmethod
    def to_web(cls, port, query=""):
        return cls(socket.AF_INET, ("127.0.0.1", port), http_request("GET", "/api/events" + query))

    @classmethod
    def to_broker(cls, topic):
        connect = b"\x10\x0d\0\4MQTT\4\2\0\0\0\1b"
        subscribe = bytes([0x82, len(topic) + 5, 0, 1, 0, len(topic)]) + topic.encode() + b"\0"
        return cls(socket.AF_INET, ("127.0.0.1", 1883), connect + subscribe)

    def listen(self):
        schedule(os.SCHED_FIFO, 10)
        while data := self.connection.recv(65536):
            self.times += [time.monotonic()] * (b'"event":"press"' in data)

    def stop(self):
        self.connection.shutdown(socket.SHUT_RDWR)
        return self.times


def http_request(method, path, body=""):
    return (f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {SECRET}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}").encode()


def time_to_get(port, path):
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}",
                                     headers={"Authorization": f"Bearer {SECRET}"})
    began = time.monotonic()
    with urllib.request.urlopen(request) as response:
        response.read()
    return time.monotonic() - began


def bytes_written(disk):
    os.sync()
    return 512 * int(Path(f"/sys/block/{disk}/stat").read_text().split()[6])


def status_figure(path, name):
    return int(re.search(rf"(?m)^{name}:\s+(\d+)", Path(path, "status").read_text())[1])


def resident_mb(pid, name="VmRSS"):
    return status_figure(f"/proc/{pid}", name) / 1024


def wake_ups(pid):
    return sum(status_figure(task, "voluntary_ctxt_switches")
               for task in Path(f"/proc/{pid}/task").iterdir())


def cpu_time(pid):
    return time.clock_gettime(~pid << 3 | 2)


def per_second(counter, pid, seconds):
    before = counter(pid)
    time.sleep(seconds)
    return (counter(pid) - before) / seconds


def schedule(policy, priority=0):
    os.sched_setscheduler(0, policy | os.SCHED_RESET_ON_FORK, os.sched_param(priority))
