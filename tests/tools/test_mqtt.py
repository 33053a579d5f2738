"""What simon-mqtt publishes and obeys."""

import json
import signal
from itertools import takewhile
from types import SimpleNamespace

from broker import BrokerCase
from harness import outwait_command, stalled, until


def render(template, status):
    """Evaluates a Home Assistant template. These are also valid Python, with the same meaning."""
    expression = template.removeprefix("{{").removesuffix("}}")
    return str(eval(expression, {"value_json": SimpleNamespace(**status), "none": None}))


class Bridge(BrokerCase):
    def test_events_and_a_retained_status_that_follows_each_change(self):
        self.broker()
        daemon = self.virtual("[outputs]\nwin_hold = 300ms")
        bridge = self.bridge(daemon, "a")
        self.expect("a/availability", "online")
        event, status = self.listen("simon/+/event"), self.listen("simon/a/status")
        daemon.ask("solve")
        topic, payload = next(each for each in iter(event, None) if '"event":"won"' in each[1])
        self.assertEqual((topic, json.loads(payload)["solved"]), ("simon/a/event", True))
        statuses = (json.loads(payload) for _, payload in iter(status, None))
        after = next(each for each in statuses if each["solved"] and not each["win_output"])
        self.assert_has(after, ok=True, phase="won")
        bridge.terminate()
        self.assertEqual(bridge.wait(), 0, bridge.log())
        self.expect("a/availability", "offline")

    def test_the_code_is_published_only_with_show_key(self):
        self.broker()
        for name, setting, shown in ("a", "", False), ("b", "show_key = yes", True):
            daemon = self.virtual("[cabinet]\ngames = code\n[code]\nstage1 = 3, 1\nshow_key = yes")
            self.bridge(daemon, name, f"commands = yes\n{setting}")
            self.expect(f"{name}/availability", "online")
            heard = self.listen(f"simon/{name}/#")
            for command in "start", "tap 3", "stats", "records", "volume 7":
                self.send(name, command)
            text = str(list(takewhile(lambda each: '"volume":7,' not in each[1], iter(heard, 0))))
            self.assertIn('"progress":1', text)
            secrets = '"practice_key":[3,1]', '"pad":3', "pad 3"
            self.assertEqual([words in text for words in secrets],
                             [shown] * 3)

    def test_every_payload_gets_a_reply_and_only_commands_act(self):
        self.broker()
        daemon, deaf = self.virtual(), self.virtual()
        self.send("a", "solve", "-r")
        self.bridge(daemon, "a")
        self.bridge(deaf, "deaf", more="")
        for name in "a", "deaf":
            self.expect(f"{name}/availability", "online")
        reply = self.listen("simon/+/reply")
        for name, payload, *flags, good in [
            ("a", '"coin"', True), ("a", " coin\r\n", True), ("a", '{"command": "coin"}', True),
            ("a", "coin", "-r", False), ("deaf", "coin", False), ("a", "volume -5", False),
            *[("a", junk, False) for junk in ["", "x\ncoin", '"coin\\ncoin"', "watch", "play", "{}",
                                              '{"command": 1}', "coin" + " " * 9999 + "x"]],
        ]:
            self.send(name, payload, *flags)
            self.assertEqual(json.loads(reply()[1])["ok"], good, payload)
        self.assertEqual([each.ask("stats")["socket_coins"] for each in (daemon, deaf)], [3, 0])
        self.assertFalse(daemon.status()["won"])

    def test_the_daemon_restarts_while_the_broker_is_paused(self):
        daemon, broker = self.virtual(), self.broker()
        bridge = self.bridge(daemon, "a")
        self.expect("a/availability", "online")
        daemon.stop()
        self.expect("a/availability", "offline")
        broker.send_signal(signal.SIGSTOP)
        daemon.start().ask("volume 7")
        broker.send_signal(signal.SIGCONT)
        self.expect("a/availability", "online")
        self.expect("a/status", '"volume":7')
        bridge.kill()
        self.expect("a/availability", "offline")

    def test_a_command_that_waited_in_a_stalled_bridge_is_refused(self):
        daemon, _ = self.virtual(), self.broker()
        bridge = self.bridge(daemon, "a")
        self.expect("a/availability", "online")
        reply = self.listen("simon/a/reply")
        with stalled(bridge):
            self.send("a", "reset")
            outwait_command(bridge)
            daemon.ask("solve")
        self.assertEqual(json.loads(reply()[1]).get("error"), "expired")
        self.assertTrue(daemon.status()["won"])

        # Until the bridge has read all that waited, it cannot tell a new command from an old one.
        def is_served():
            self.send("a", "status")
            return json.loads(reply()[1])["ok"]
        until(is_served)

    def test_a_failing_broker_shows_in_the_status(self):
        daemon = self.virtual()
        self.bridge(daemon, "a")
        self.assertIn("no connection to the MQTT broker", until(daemon.warnings)["A6"])
        self.broker()
        daemon.wait(warnings=[])

    def test_two_of_one_name_stay_connected_and_name_the_clash(self):
        self.broker()
        bridges = [self.bridge(self.virtual(), "twin") for _ in range(2)]
        until(lambda: all("another cabinet publishes under simon/twin" in bridge.log()
                          for bridge in bridges))
        self.assertEqual([bridge.log().count("connected") for bridge in bridges], [1, 1])

    def test_fifty_cabinets_obey_only_their_own_commands_through_a_restart_of_the_broker(self):
        daemons = [self.virtual() for _ in range(50)]
        bridges = [self.bridge(daemon, f"c{number}") for number, daemon in enumerate(daemons)]
        for turn in range(2):
            broker = self.broker()
            heard, online = self.listen("simon/+/availability"), set()
            while len(online) < 50:
                topic, payload = heard()
                online |= {topic} if payload == "online" else set()
            for number in range(50):
                self.send(f"c{number}", f"volume {number + 50 * turn}")
            for number, daemon in enumerate(daemons):
                daemon.wait(volume=number + 50 * turn)
            broker.kill()
            broker.wait()
        self.assertNotIn("another cabinet", "".join(bridge.log() for bridge in bridges))

    def test_home_assistant_is_told_and_told_again_when_it_starts(self):
        self.broker()
        daemon, heard = self.virtual(), self.listen("homeassistant/device/#")
        self.bridge(daemon, "room.1", "commands = yes\ndiscovery = yes")
        topic, payload = heard()
        self.assertEqual(topic, "homeassistant/device/simon_room_1/config")
        self.expect("room.1/availability", "online")
        components = json.loads(payload)["components"]
        self.assertCountEqual(
            [each["name"] for each in components.values() if each["platform"] == "button"],
            ["Solve", "Reset", "Hint", "Skip", "Enable", "Disable"])
        solve = components["solve"]
        self.publish(solve["command_topic"], solve["payload_press"])
        daemon.wait(won=True)
        self.publish("homeassistant/status", "online")
        self.assertEqual(heard(), (topic, payload))

    def test_home_assistant_shows_a_null_as_unknown(self):
        self.broker()
        daemon, heard = self.virtual(), self.listen("homeassistant/device/#")
        self.bridge(daemon, "a", "discovery = yes")
        components = json.loads(heard()[1])["components"]

        def states(status):
            return {key: render(each["value_template"], status) for key, each in components.items()
                    if each["platform"] != "button"}
        daemon.wait(mode="play")
        status = daemon.status()
        self.assertEqual(states(status), {"phase": "idle", "mode": "play", "round": "0",
                                          "won": "OFF", "fault": "OFF"})
        self.assert_has(states({**status, "won": True, "faults": [{"code": "E6"}]}),
                        won="ON", fault="ON")
        # Home Assistant shows the text "None" as unknown.
        self.assertEqual(set(states(dict.fromkeys(status)).values()), {"None"})
