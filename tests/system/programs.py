"""Starts, stalls and kills the real programs, and tells the model what that may have cost."""

import contextlib
import http.client
import json
import signal
import subprocess
import threading
from pathlib import Path

from broker import MOSQUITTO
from harness import BIN, DESK, TIMEOUT, Daemon, reserved_port, run, until
from system.calls import Calls, Receiver
from system.model import Model
from web import ADMIN, ScratchWeb, events

SLOW_SAVES = ["-e", "trace=fsync", "-e", "inject=fsync:delay_enter=150ms"]


class Follower:
    """Collects the messages of a stream until it ends."""

    def __init__(self, messages):
        self.heard = []
        self.thread = threading.Thread(target=self.follow, args=[messages], daemon=True)
        self.thread.start()

    def follow(self, messages):
        """A stream may break off, or be closed, in the middle of a message."""
        with contextlib.suppress(OSError, ValueError, http.client.HTTPException):
            for message in messages:
                self.heard.append(message)


class System:
    def __init__(self, folder, cabinet, cleanup):
        self.folder, self.cabinet, self.cleanup = folder, cabinet, cleanup
        self.boot = folder / "boot"
        self.boot.mkdir()
        self.daemon = Daemon(folder, "", ["--virtual"])
        self.web = ScratchWeb(folder, self.daemon)
        self.web.port = cleanup.enter_context(reserved_port())
        self.broker_port = cleanup.enter_context(reserved_port())
        self.broker_address = ["-h", "127.0.0.1", "-p", str(self.broker_port)]
        (folder / "mosquitto.conf").write_text(
            f"user root\nlistener {self.broker_port} 127.0.0.1\nallow_anonymous true\n")
        self.receiver = Receiver()
        cleanup.callback(self.receiver.close)
        self.model = Model(cabinet)
        self.calls = Calls(self.model, self.receiver)
        self.secret, self.old_secret = "first-secret", None
        self.running, self.stalled, self.disk_is_slow = {}, None, False
        self.stream = self.topics = None
        self.steps, self.troubled = [], False
        self.write_config()

    def note(self, text):
        self.steps.append(text)

    def write_config(self, more=""):
        new = self.folder / "new.ini"
        new.write_text(self.cabinet.config(
            secret=self.secret, admin_secret=ADMIN, web_port=self.web.port,
            broker_port=self.broker_port, receiver_port=self.receiver.server_port) + more)
        new.replace(self.daemon.config)

    def spawn(self, *command, **options):
        with (self.folder / f"{Path(command[0]).name}.log").open("a") as log:
            process = subprocess.Popen(list(map(str, command)), text=True,
                                       **{"stdout": log, "stderr": log, **options})
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        return process

    def spawn_client(self, program, *words):
        return self.spawn(program, *words, "--config", self.daemon.config,
                          "--socket", self.daemon.path)

    def start_desk(self):
        (self.boot / "simon-status.txt").unlink(missing_ok=True)
        return self.spawn_client(DESK, "--boot", self.boot)

    def start_daemon(self, traced=None):
        self.disk_is_slow = bool(traced)
        self.daemon.launch(traced)
        process = self.running["simond"] = self.daemon.process
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        self.daemon.wait()

    def revive_daemon(self, traced=None):
        if "simond" not in self.running:
            self.model.restart()
            self.start_daemon(traced)
            self.daemon.wait(records="ready")

    def start_broker(self):
        self.running["broker"] = self.spawn(MOSQUITTO, "-c", self.folder / "mosquitto.conf")
        until(lambda: run("mosquitto_pub", *self.broker_address, "-t", "up", "-n").returncode == 0)
        self.subscriber = self.spawn("mosquitto_sub", *self.broker_address, "-v", "-t", "simon/#",
                                     stdout=subprocess.PIPE)
        self.topics = Follower(line.rstrip().removeprefix("simon/cabinet/").split(" ", 1)
                               for line in self.subscriber.stdout)

    def recover(self):
        """Resumes the program that is stalled, and starts each one that is down."""
        self.resume()
        self.revive_daemon()
        if "broker" not in self.running:
            self.start_broker()
        for name in ["simon-web", "simon-mqtt"]:
            if name not in self.running:
                self.running[name] = self.spawn_client(BIN / name,
                                                       *["--scratch"] * (name == "simon-web"))
        for name, process in self.running.items():
            assert process.poll() is None, f"{name} has exited with {process.returncode}"
        # Until simon-mqtt has subscribed again, the broker drops its commands.
        until(lambda: self.retained("availability") == "online")

    def stall(self, name):
        self.resume()
        if process := self.running.get(name):
            process.send_signal(signal.SIGSTOP)
            until(lambda: Path(f"/proc/{process.pid}/stat").read_text().split()[2] in "Tt")
            self.stalled, self.troubled = name, True

    def resume(self):
        if self.stalled:
            self.running[self.stalled].send_signal(signal.SIGCONT)
        self.stalled = None
        self.note_wins()

    def note_wins(self):
        if "simon-web" in self.running and self.stalled != "simon-web":
            self.calls.note_standing_wins()

    def end(self, name, how=signal.SIGKILL):
        if name not in self.running:
            return
        if how != signal.SIGKILL:
            self.resume()
        process, self.troubled = self.running.pop(name), True
        if name == "simond" and how != signal.SIGKILL:
            self.daemon.untrace()
        process.send_signal(how)
        code = process.wait(TIMEOUT)
        expected = [-how] if how == signal.SIGKILL else [0]
        assert code in expected + [0] * (name == "simon-desk"), f"{name} has exited with {code}"
        if self.stalled == name:
            self.stalled = None
        if name == "simond":
            until(lambda: not self.daemon.is_listening())
        if name == "broker":
            self.subscriber.kill()
        if name == "simon-mqtt" and "broker" in self.running:
            until(lambda: self.retained("availability") == "offline")
        if name in ("simond", "simon-web"):
            self.calls.note_kill()

    def retained(self, topic):
        return next((text for name, text in reversed(self.topics.heard) if name == topic), None)

    def mqtt_events(self):
        return [json.loads(text) for name, text in list(self.topics.heard) if name == "event"]

    def web_events(self):
        """Returns the events of the page's stream. Like the page, it opens one that has ended."""
        def stream():
            with self.web.open("/api/events", secret=self.secret) as response:
                yield from events(response)
        if not self.stream or not self.stream.thread.is_alive():
            self.stream = Follower(stream())
        return list(self.stream.heard)

    def logs(self):
        files = [self.daemon.log_file, *sorted(self.folder.glob("simon*.log"))]
        return "".join(f"--- {file.name}\n{file.read_text()[-1500:]}" for file in files)
