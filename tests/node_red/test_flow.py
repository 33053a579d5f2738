"""The flow in docs/examples, with only its addresses and its secret changed."""

import os
import subprocess
import urllib.request

from broker import BrokerCase
from harness import SHORT_GAME, SOURCE, until
from web import WebCase


class Flow(BrokerCase, WebCase):
    def run_flow(self, daemon, web_port, own_port, button):
        flow = (SOURCE / "docs/examples/node-red.json").read_text()
        (self.home / "flow.json").write_text(
            flow.replace("192.168.1.5", "127.0.0.1").replace("1883", str(self.port))
            .replace("choose-your-own", "one-of-my-own")
            .replace("192.168.1.9:8080", f"127.0.0.1:{web_port}"))
        (self.home / "settings.js").write_text('module.exports = { uiHost: "127.0.0.1" };')
        log = self.home / "node-red.log"
        with log.open("w") as file:
            self.spawn(os.environ["NODE_RED"], "--no-telemetry", "-u", self.home, "-p",
                       str(own_port),
                       "flow.json", stdout=file, stdin=subprocess.DEVNULL)
        until(lambda: "Connected to broker" in log.read_text(), 120)
        self.assertIn("Node-RED version: v4.1", log.read_text())

        watcher = self.client(daemon, "watch")
        urllib.request.urlopen(f"http://127.0.0.1:{own_port}/inject/{button}", b"").close()
        daemon.wait(enabled=True)
        daemon.ask("start")
        daemon.wait(phase="response")
        daemon.ask("tap 1")
        self.assertTrue(watcher.events_until("won")[-1]["win_output"])
        self.assert_has(watcher.events_until("reset")[-1], win_output=False, enabled=False)

    def room(self):
        self.broker()
        return self.virtual(SHORT_GAME + "[cabinet]\nenabled = no\n"
                            "[outputs]\nwin_hold = until-reset")

    def test_by_mqtt(self):
        daemon = self.room()
        self.bridge(daemon, "room-1")
        self.expect("room-1/availability", "online")
        self.run_flow(daemon, self.free_port(), self.free_port(), "mqtt-begin")

    def test_by_http(self):
        daemon, own_port = self.room(), self.free_port()
        web = self.web(daemon, f"on_won = http://127.0.0.1:{own_port}/simon/won")
        web.stop()
        web.settings += "\nsecret = one-of-my-own\nlinks = yes"
        self.run_flow(daemon, web.start().port, own_port, "http-begin")
