"""Two cabinets and a real broker, on loopback."""

import json
import os
import shutil
import socket
import subprocess

from harness import BIN, SOURCE, Case, run, until

BRIDGE = SOURCE / "tools/mqtt/simon-mqtt"
PATH = f"{BIN}:{os.environ['PATH']}:/usr/sbin"


class Bridge(Case):
    def setUp(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.home = self.folder()
        self.address = ["-h", "127.0.0.1", "-p", str(self.port)]

    def spawn(self, *command, **options):
        process = subprocess.Popen(command, env={**os.environ, "PATH": PATH, "TMPDIR": self.home},
                                   stderr=subprocess.DEVNULL, **options)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def broker(self):
        config = self.home / "mosquitto.conf"
        config.write_text(f"listener {self.port} 127.0.0.1\nallow_anonymous true\n")
        broker = self.spawn(shutil.which("mosquitto", path=PATH), "-c", config)
        until(lambda: run("mosquitto_pub", *self.address, "-t", "up", "-n").returncode == 0)
        return broker

    def bridge(self, daemon, name, commands="commands = yes"):
        config = self.home / name
        config.write_text(f"-h 127.0.0.1\r\n-p {self.port}\nname = {name}\n{commands}")
        return self.spawn(BRIDGE, "--config", config, "--socket", daemon.path)

    def send(self, name, message, *flags):
        run("mosquitto_pub", *self.address, "-q", 1, "-t", f"simon/{name}/command", "-m", message,
            *flags, check=True)

    def expect(self, topic, text):
        """Waits for the retained message to hold the text."""
        until(lambda: text in run("mosquitto_sub", *self.address, "-t", f"simon/{topic}", "-C", 1,
                                  "-W", 1).stdout, step=0.1)

    def test_two_cabinets_report_and_are_reset(self):
        self.broker()
        daemons = {name: self.virtual("[outputs]\nwin_hold = until-reset") for name in "ab"}
        for name, daemon in daemons.items():
            self.bridge(daemon, name)
        listener = self.spawn("stdbuf", "-oL", "mosquitto_sub", *self.address, "-v", "-W", "60",
                              "-t", "simon/+/event", stdout=subprocess.PIPE, text=True)
        for name, daemon in daemons.items():
            self.expect(f"{name}/availability", "online")
            daemon.ask("solve")
            topic, event = next(line for line in listener.stdout if '"event":"won"' in line
                                ).split(" ", 1)
            self.assertEqual(topic, f"simon/{name}/event")
            self.assert_has(json.loads(event), event="won", solved=True)
            self.expect(f"{name}/status", '"win_output":true')
        until(lambda: self.send("a", "reset") or not daemons["a"].status()["win_output"], step=0.3)
        self.assertTrue(daemons["b"].status()["win_output"])
        until(lambda: self.send("b", "reset") or not daemons["b"].status()["win_output"], step=0.3)
        self.expect("b/status", '"win_output":false')

    def test_commands_are_off_by_default_and_never_retained_or_run(self):
        self.broker()
        daemon, deaf = self.virtual(), self.virtual()
        self.send("a", "solve", "-r")
        self.bridge(daemon, "a")
        self.bridge(deaf, "deaf", commands="")
        until(lambda: self.send("a", "volume 1") or daemon.status()["volume"] == 1, step=0.3)
        self.expect("deaf/availability", "online")
        self.send("deaf", "coin")
        self.send("a", "coin", "-r")
        for junk in [f"$(touch {self.home}/run)", f"status; touch {self.home}/run", "x\ncoin",
                     "watch", "play", "--help", "coin" + " " * 999 + "x", "volume 2"]:
            self.send("a", junk)
        daemon.wait(volume=2, solved=False)
        self.assertEqual([each.ask("stats")["socket_coins"] for each in (daemon, deaf)], [0, 0])
        self.assertFalse((self.home / "run").exists())

    def test_it_outlives_the_broker_and_the_daemon_and_leaves_a_will(self):
        daemon = self.virtual()
        bridge = self.bridge(daemon, "a")
        for _ in range(2):
            broker = self.broker()
            self.expect("a/availability", "online")
            self.expect("a/status", '"protocol":1')
            broker.kill()
            broker.wait()
        self.broker()
        self.expect("a/availability", "online")
        daemon.stop()
        self.expect("a/availability", "offline")
        daemon.start()
        self.expect("a/availability", "online")
        until(lambda: self.send("a", "volume 2") or daemon.status()["volume"] == 2, step=0.3)

        bridge.terminate()
        self.expect("a/availability", "offline")
        bridge.wait()
        self.assertEqual(list(self.home.glob("tmp.*")), [])

        bridge = self.bridge(daemon, "a")
        until(lambda: self.send("a", "volume 1") or daemon.status()["volume"] == 1, step=0.3)
        self.expect("a/availability", "online")
        for job in run("pgrep", "-P", bridge.pid).stdout.split():
            os.kill(bridge.pid, 9)
            os.killpg(int(job), 9)
        self.expect("a/availability", "offline")

    def test_a_bad_config_is_explained(self):
        (self.home / "bad").write_text("# fine\nhost = x\n")
        result = run(BRIDGE, "--config", self.home / "bad")
        self.assertEqual(result.returncode, 78)
        self.assertIn("bad:2: write", result.stderr)
