"""Runs the real simond and talks to it. For the host's tests and the VM's alike."""

import collections
import contextlib
import csv
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("SIMON_BIN", "/usr/bin"))
SIMOND, SIMONCTL, DESK = (str(BIN / name) for name in ["simond", "simonctl", "simon-desk"])
TIMEOUT = 30
COMMAND_TIMEOUT = 2
SHORT_GAME = "[classic]\nsequence = 1\nspeed_up_at = none\nnote_length = 10ms\n"


def until(condition, timeout=TIMEOUT, step=0.02):
    """Polls, less and less often, until the condition gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            code = condition.__code__ if hasattr(condition, "__code__") else condition
            raise AssertionError(f"still not so after {timeout} s: {code}")
        time.sleep(step)
        step = max(step, min(step * 1.2, 0.2))
    return result


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def settings(text, heading, setting):
    """{(section, key): value}, by a pattern for each kind of line."""
    found, section = {}, None
    for line in text.splitlines():
        if match := re.match(heading, line):
            section = match[1]
        elif match := re.match(setting, line):
            found[section, match[1]] = match[2].strip()
    return found


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def numbered_calls(trace):
    """Returns (name, n) for each call in strace's output; n counts that name in its thread."""
    counts = collections.Counter(re.findall(r"(?m)^(\d+) +(\w+)\(", trace))
    return sorted({(name, n + 1) for (_, name), count in counts.items() for n in range(count)})


@contextlib.contextmanager
def stalled(process):
    process.send_signal(signal.SIGSTOP)
    until(lambda: Path(f"/proc/{process.pid}/stat").read_text().split()[2] in "Tt")
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def reserved_port():
    """Holds a port without listening, so no other test takes it while its server is down."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def outwait_command(process):
    """Waits until a stalled process has a command unread, and then until that is too old."""
    def has_unread_bytes():
        own = {os.readlink(fd) for fd in Path(f"/proc/{process.pid}/fd").iterdir()}
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
        # For a socket that listens, the same column counts the connections that wait.
        return any(f"socket:[{row[9]}]" in own and int(row[4][9:], 16) for row in rows)
    until(has_unread_bytes)
    time.sleep(COMMAND_TIMEOUT + 0.2)


def check_each(check, cases, workers=32):
    """Runs check(*case) for many cases at once. A failure names its case."""
    def checked(case):
        try:
            check(*case)
        except AssertionError as error:
            raise AssertionError(f"at {case}: {error}") from error
    assert cases
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(checked, cases))


class Client:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(TIMEOUT)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.lines = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.lines.close()
        self.socket.close()

    def read(self):
        """The next message, or None if the daemon has hung up."""
        line = self.lines.readline()
        return json.loads(line) if line else None

    def ask(self, request):
        self.socket.sendall(request.encode() + b"\n")
        return self.read()

    def send_backup(self, file, number):
        with open(file) as backup:
            socket.send_fds(self.socket, [f"restore-fd {number}\n".encode()], [backup.fileno()])
        return self.read()

    def events_until(self, name):
        events = [self.read()]
        while events[-1]["event"] != name:
            events.append(self.read())
        return events


class Remote:
    """A daemon at the other end of a socket."""

    def __init__(self, path):
        self.path = path

    def connect(self):
        return Client(self.path)

    def ask(self, request):
        with self.connect() as client:
            return client.ask(request)

    def is_listening(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.path)) == 0

    def status(self):
        try:
            return self.ask("status") or {}
        except (FileNotFoundError, ConnectionError):
            return {}

    def wait(self, timeout=TIMEOUT, **wanted):
        """Waits for a status with these fields."""
        seen = {}

        def matches():
            seen.update(self.status())
            return seen and wanted.items() <= seen.items()
        try:
            until(matches, timeout)
        except AssertionError:
            raise AssertionError(f"wanted {wanted}, but the status is {seen}") from None
        return seen

    def faults(self):
        return {fault["code"]: fault["message"] for fault in self.wait()["faults"]}

    def warnings(self):
        return {warning["code"]: warning["message"] for warning in self.wait()["warnings"]}

    def fault(self, code, timeout=TIMEOUT):
        """Waits for a fault, and returns its message."""
        return until(lambda: self.faults().get(code), timeout, 0.1)

    def device(self, name):
        return next(item for item in self.wait()["devices"] if item["name"] == name)

    def win(self):
        """Plays a game whose whole sequence is pad 1, as SHORT_GAME has it."""
        self.ask("start")
        self.wait(phase="response")
        self.ask("tap 1")
        self.ask("reset")

    def days(self):
        return list(csv.DictReader(self.ctl("days", "--csv").stdout.splitlines()))

    def ctl(self, *words):
        return run(SIMONCTL, "--socket", self.path, *words)


class Program:
    """Has a `process` that writes to a `log_file`."""

    def stop(self):
        """A sanitizer's finding, or a crash, fails the test here."""
        process, self.process = self.process, None
        if process:
            process.terminate()
            assert process.wait(TIMEOUT) == 0, self.log()

    def log(self):
        return self.log_file.read_text()


class Daemon(Remote, Program):
    """A simond of the test's own, in a folder of its own."""

    def __init__(self, folder, config, flags):
        super().__init__(folder / "control")
        self.config, self.state = folder / "simon.ini", folder / "state"
        self.log_file, self.calls = folder / "log", folder / "calls"
        self.command = [SIMOND, "--socket", self.path, "--state", self.state, *flags]
        if config is not None:
            self.config.write_text(config)
            self.command += ["--config", self.config]
        self.process = None

    def launch(self, traced=None, **options):
        """`traced` is a list of options for strace, which then writes to self.calls."""
        command = self.command
        if traced:
            command = ["strace", "-DfI1", "-o", self.calls, *traced, *command]
            # LeakSanitizer needs ptrace for itself.
            options["env"] = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(command, stderr=log, **options)

    def import_days(self, text):
        """Restarts with a days.jsonl, as an earlier release wrote it, and waits for its import."""
        self.stop()
        (self.state / "days.jsonl").write_text(text)
        self.start()
        until(lambda: not (self.state / "days.jsonl").exists())
        return self

    def untrace(self, by=signal.SIGKILL):
        """Only SIGKILL ends a delay, but it may kill a daemon that is making other calls."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        if tracer := int(re.search(r"TracerPid:\s+(\d+)", status)[1]):
            os.kill(tracer, by)

    def start(self, **options):
        self.launch(**options)
        until(lambda: self.status() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log()
        return self

    def trace_options(self, names, injection=None):
        """Returns `traced` for the calls on these files of the state folder; "" is the folder."""
        paths = [path for name in names for path in [self.state / name, name] if path]
        return [*(word for path in paths for word in ["-P", path]),
                *(["-e", f"inject={injection}"] if injection else [])]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process = None
        # A child that simond was just starting holds its socket until the child's exec().
        until(lambda: not self.is_listening())


class Case(unittest.TestCase):
    def folder(self):
        folder = Path(tempfile.mkdtemp(prefix="simon-test-"))
        self.addCleanup(shutil.rmtree, folder, ignore_errors=True)
        return folder

    def free_port(self):
        return self.enterContext(reserved_port())

    def daemon(self, config, *flags):
        """Made ready, but not started."""
        daemon = Daemon(self.folder(), config, flags)
        self.addCleanup(daemon.stop)
        return daemon

    def on_search_path(self, folder):
        """Returns a daemon that finds its config by itself, with `folder` as its own /boot."""
        boot = ["unshare", "-rm", "sh", "-c", 'mount --bind "$0" /boot && exec "$@"', folder]
        if run(*boot, "true").returncode:
            self.skipTest("this user cannot make a mount namespace")
        daemon = self.daemon(None, "--virtual")
        daemon.command, daemon.config = [*boot, *daemon.command], folder / "simon.ini"
        return daemon

    def virtual(self, config=""):
        silent = "" if "[audio]" in config else "\n[audio]\ndevice = none\n"
        return self.daemon(config + silent, "--virtual").start()

    def client(self, daemon, request=None):
        client = self.enterContext(daemon.connect())
        if request:
            self.assertTrue(client.ask(request)["ok"])
        return client

    def assert_has(self, message, **fields):
        self.assertEqual({key: message.get(key) for key in fields}, fields)
