"""A real Mosquitto on loopback, and simon-mqtt."""

import os
import queue
import shutil
import subprocess
import threading

from harness import BIN, TIMEOUT, Case, run, until

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")


def make_certificate(folder, name):
    """Writes NAME.key and a self-signed NAME.crt for 127.0.0.1."""
    run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
        "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
        "-keyout", folder / f"{name}.key", "-out", folder / f"{name}.crt", check=True)


class BrokerCase(Case):
    def setUp(self):
        self.home, self.port = self.folder(), self.free_port()
        self.address = ["-h", "127.0.0.1", "-p", str(self.port)]

    def spawn(self, *command, **options):
        log = self.folder() / "log"
        with log.open("w") as file:
            process = self.enterContext(subprocess.Popen(command, stderr=file, **options))
        self.addCleanup(process.kill)
        process.log = log.read_text
        return process

    def broker(self, more=""):
        """Its first listener is for the test, and lets anyone do anything."""
        config = self.home / "mosquitto.conf"
        config.write_text(f"user root\nper_listener_settings true\nlistener {self.port} 127.0.0.1\n"
                          f"allow_anonymous true\n{more}")
        broker = self.spawn(MOSQUITTO, "-c", config)
        try:
            until(lambda: run("mosquitto_pub", *self.address, "-t", "up", "-n").returncode == 0)
        except AssertionError:
            self.fail(f"Mosquitto does not answer. Its log ends:\n{broker.log()[-2000:]}")
        return broker

    def bridge_from(self, daemon, text, **options):
        config = self.folder() / "config"
        config.write_text(text)
        return self.spawn(BIN / "simon-mqtt", "--config", config, "--socket", daemon.path,
                          **options)

    def bridge(self, daemon, name, more="commands = yes"):
        return self.bridge_from(daemon,
                                f"[mqtt]\nbroker = 127.0.0.1:{self.port}\nname = {name}\n{more}")

    def publish(self, topic, message, *flags):
        run("mosquitto_pub", *self.address, "-q", 1, "-t", topic, "-m", message, *flags, check=True)

    def send(self, name, message, *flags):
        self.publish(f"simon/{name}/command", message, *flags)

    def listen(self, topic):
        """Returns a function that gives the next (topic, payload)."""
        lines = queue.Queue()
        listener = self.spawn("stdbuf", "-oL", "mosquitto_sub", *self.address, "-d", "-v", "-t",
                              topic,
                              stdout=subprocess.PIPE, text=True)
        next(line for line in listener.stdout if line.startswith("Subscribed"))

        def read():
            for line in listener.stdout:
                if not line.startswith("Client "):
                    lines.put(tuple(line.rstrip().split(" ", 1)))
        reader = threading.Thread(target=read)
        reader.start()
        self.addCleanup(lambda: (listener.kill(), reader.join()))
        return lambda: lines.get(timeout=TIMEOUT)

    def expect(self, topic, text):
        """Waits for the retained message to hold the text."""
        until(lambda: text in run("mosquitto_sub", *self.address, "-t", f"simon/{topic}", "-C", 1,
                                  "-W", 1).stdout, step=0.1)
