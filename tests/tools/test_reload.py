"""One reload reaches every program."""

import json
import signal

from broker import BrokerCase
from harness import BIN, run, until
from web import Web, events


class Reload(BrokerCase):
    def edit(self, daemon, text):
        daemon.config.write_text(
            f"[audio]\ndevice = none\n[outputs]\nwin_hold = until-reset\n{text}")

    def service(self, name, daemon):
        return self.spawn(BIN / name, "--config", daemon.config, "--socket", daemon.path)

    def test_a_new_secret_or_address_is_in_force_at_once_even_while_latched(self):
        daemon, web = self.daemon("", "--virtual"), Web(self.folder(), None, "")

        def use(port, secret):
            web.port = port
            self.edit(daemon, f"[web]\nlisten = 127.0.0.1:{port}\nsecret = {secret}")
        use(self.free_port(), "the first one")
        process = self.service("simon-web", daemon.start())
        until(lambda: "listening" in process.log())
        until(lambda: web.ask("/api/command", "solve", secret="the first one")[0] == 200)
        stream = events(self.enterContext(web.open("/api/events", secret="the first one")))

        use(web.port, "the second one")
        daemon.process.send_signal(signal.SIGHUP)
        until(lambda: web.ask("/api/status", secret="the second one")[0] == 200)
        self.assertEqual(web.ask("/api/status", secret="the first one")[0], 401)
        self.assertIn("status", [event["event"] for event in stream])

        use(self.free_port(), "the third one")
        process.send_signal(signal.SIGHUP)
        until(lambda: process.log().count("listening") == 2)
        self.assertEqual(web.ask("/api/status", secret="the third one")[0], 200)

        daemon.config.write_text("")
        daemon.process.send_signal(signal.SIGHUP)
        daemon.fault("E1")
        self.assertEqual(web.ask("/api/status", secret="the third one")[0], 200)

        self.edit(daemon, "")
        daemon.process.send_signal(signal.SIGHUP)
        self.assertEqual(process.wait(30), 0, process.log())

    def test_what_is_switched_off_is_withdrawn_from_home_assistant(self):
        def retained():
            found = run("mosquitto_sub", *self.address, "-t", "homeassistant/device/#", "-v",
                        "--retained-only", "-W", 1).stdout
            return {topic.split("/")[2]: json.loads(payload)["components"]["solve"]
                    for topic, payload in (line.split(" ", 1) for line in found.splitlines())}

        def use(settings):
            self.edit(daemon, f"[mqtt]\nbroker = 127.0.0.1:{self.port}\n{settings}")
            daemon.process.send_signal(signal.SIGHUP)
        daemon, _ = self.virtual(), self.broker()
        use("name = a\ncommands = yes\ndiscovery = yes")
        bridge = self.service("simon-mqtt", daemon)
        until(lambda: "command_topic" in retained().get("simon_a", {}))
        use("name = b\ndiscovery = yes")
        until(lambda: retained() == {"simon_b": {"platform": "button"}})
        bridge.terminate()
        self.assertEqual(bridge.wait(), 0, bridge.log())
        use("name = b")
        self.service("simon-mqtt", daemon)
        until(lambda: not retained())
