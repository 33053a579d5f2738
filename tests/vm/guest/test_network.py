"""simon-web and simon-mqtt, as the package's own units."""

import re
import subprocess
import time
from pathlib import Path

from cabinet import BARE, CONFIG, LAMPS, NO_DISPLAY, UNIT, CabinetCase, sh
from harness import run, until
from web import ADMIN, SECRET, Settings, Web, events, wave_file

NETWORK = (f"[web]\nlisten = 127.0.0.1:80\nsecret = {SECRET}\n"
           "[mqtt]\nbroker = 127.0.0.1\nname = vm\ncommands = yes\n")
FLOOD = f"""import socket, select
def connect(path):
    client = socket.create_connection(("127.0.0.1", 80))
    headers = "Host: a\\r\\nAuthorization: Bearer {SECRET}\\r\\n"
    return client, f"GET {{path}} HTTP/1.1\\r\\n{{headers}}\\r\\n".encode()
watchers = dict(connect("/api/events?frames=1") for _ in range(50))
askers = dict(connect("/api/status") for _ in range(50))
for client, request in (watchers | askers).items():
    client.send(request)
while True:
    for client in select.select([*watchers, *askers], [], [])[0]:
        assert client.recv(99999)
        if client in askers:
            # In a crowd, the server keeps no connection open for a next request.
            del askers[client]
            client, request = connect("/api/status")
            askers[client] = request
            client.send(request)
            print(flush=True)
"""


def retained(topic):
    return run("mosquitto_sub", "-h", "127.0.0.1", "-t", topic, "-C", 1, "-W", 1).stdout.strip()


class Console(Web, Settings):
    pass


class Network(CabinetCase):
    def setUp(self):
        super().setUp()
        broker = self.enterContext(subprocess.Popen(["mosquitto"], stderr=subprocess.DEVNULL))
        self.addCleanup(broker.terminate)
        self.addCleanup(sh, "systemctl stop simon-web simon-mqtt")
        self.web = Console(Path("/tmp"), UNIT, "")
        self.web.port = 80

    def start(self, config):
        self.unit(config)
        sh(f"chmod 640 {CONFIG}; chgrp simon {CONFIG}")
        sh("systemctl restart simon-web simon-mqtt; sleep 2")

    def test_they_do_nothing_until_configured(self):
        def states():
            return sh("systemctl show simon-web simon-mqtt -P ActiveState,UnitFileState").split()
        self.start(BARE)
        self.assertEqual(states(), ["inactive", "enabled"] * 2)
        sh(f"rm {CONFIG}; systemctl restart simon-web simon-mqtt; sleep 2")
        self.assertEqual(states(), ["inactive", "enabled"] * 2)
        self.assertEqual(run("simon-mqtt").returncode, 78)

    def test_one_reload_of_the_daemon_starts_them(self):
        self.start(BARE)
        self.reload(BARE + NETWORK)
        time.sleep(2)
        self.assertEqual(sh("systemctl show simon-web simon-mqtt -P ActiveState").split(),
                         ["active"] * 2)
        sh("systemctl reload simon-web simon-mqtt; sleep 1")
        self.assertEqual(self.web.ask("/api/status")[0], 200)

    def test_a_setting_is_saved_in_etc_and_the_file_stays_private(self):
        self.addCleanup(sh, "rm -f /etc/simon-previous.ini")
        self.start(f"{BARE}[web]\nlisten = 127.0.0.1:80\nadmin_secret = {ADMIN}\n")
        self.assertEqual(self.web.save({"classic steps": "3"}), (200, {"ok": True}))
        UNIT.wait(rounds=3)
        self.assertEqual(sh(f"stat -c %U:%G:%a {CONFIG} /etc/simon-previous.ini").split(),
                         ["root:simon:640"] * 2)

    def test_with_a_config_in_etc_a_sound_goes_to_the_cabinets_own_folder_and_plays(self):
        self.addCleanup(sh, "rm -f /etc/simon-previous.ini /var/lib/simon-sounds/*")
        self.start(f"{NO_DISPLAY}[audio]\ndevice = null\n"
                   f"[web]\nlisten = 127.0.0.1:80\nadmin_secret = {ADMIN}\n")
        self.assertEqual(self.web.admin("sounds/win.wav", wave_file(), "PUT")[0], 200)
        self.assertEqual(sh("find /etc /var/lib -name win.wav"), "/var/lib/simon-sounds/win.wav")
        self.assertEqual(self.web.save({"sounds win": "win.wav"}), (200, {"ok": True}))
        until(lambda: UNIT.device("sounds")["state"] == "ok")
        self.assertEqual([sound["name"] for sound in self.web.form()["sounds"]], ["win.wav"])

    def test_a_link_in_etc_is_followed_from_the_helpers_sandbox_or_the_cause_is_given(self):
        self.addCleanup(sh, f"rm -f {CONFIG} /srv/*.ini /usr/share/hall.ini")
        self.start(f"{BARE}[web]\nlisten = 127.0.0.1:80\nadmin_secret = {ADMIN}\n")
        sh(f"mv {CONFIG} /srv/hall.ini; ln -s /srv/hall.ini {CONFIG}")
        self.assertEqual(self.web.save({"classic steps": "3"}), (200, {"ok": True}))
        self.assertIn("steps = 3", Path("/srv/hall.ini").read_text())
        sh(f"mv /srv/hall.ini /usr/share; ln -sf /usr/share/hall.ini {CONFIG}")
        self.assertIn("cannot write; edit", self.web.save({"classic steps": "4"})[1]["message"])

    def test_the_bridge_can_read_a_private_key_of_the_group_simon(self):
        self.addCleanup(sh, "rm /etc/cabinet.crt /etc/cabinet.key")
        sh("cd /etc; install -m 644 /dev/null cabinet.crt; install -m 600 /dev/null cabinet.key")
        self.start(BARE + "[mqtt]\nbroker = 127.0.0.1:1883\n"
                          "cert_file = cabinet.crt\nkey_file = cabinet.key")
        self.assertEqual(sh("systemctl show simon-mqtt -P ExecMainStatus"), "78")
        sh("chgrp simon /etc/cabinet.key; chmod 640 /etc/cabinet.key")
        sh("systemctl restart simon-mqtt; sleep 2")
        self.assertEqual(sh("systemctl show simon-mqtt -P ActiveState"), "active")

    def test_no_unit_is_more_exposed_than_the_manual_says(self):
        for unit, most in [("simond", 1.2), ("simon-mqtt", 1.3), ("simon-web", 1.5),
                           ("simon-admin@x", 2.6), ("simon-desk", 2.7)]:
            exposure = re.search(r"level for \S+ (\S+)", sh(f"systemd-analyze security {unit}"))[1]
            self.assertLessEqual(float(exposure), most, unit)

    def test_both_work_from_their_sandboxes_over_a_restart_of_the_daemon(self):
        self.start(BARE + NETWORK)
        sh("systemctl restart simond; sleep 2")
        self.assertEqual(self.web.ask("/api/days.csv")[0], 200)
        with self.web.open("/api/events") as stream:
            sh("mosquitto_pub -h 127.0.0.1 -t simon/vm/command -m solve")
            self.assertIn("won", (event["event"] for event in events(stream)))
        until(lambda: '"won":true' in retained("simon/vm/status"))
        self.assertNotIn(SECRET, sh("journalctl -b -n 99"))

    def test_playback_keeps_its_schedule_while_fifty_watch_and_fifty_flood(self):
        self.start(BARE + NETWORK + "[classic]\nsteps = 20\nfirst_round = 20\nspeed_up_at = none\n"
                                    "note_length = 20ms\ngap = 20ms")
        since = time.monotonic()
        UNIT.ask("start")
        time.sleep(0.6)
        flood = run("timeout", 1.1, "python3", "-c", FLOOD)
        self.assertEqual((flood.returncode, flood.stderr), (124, ""))
        self.assertGreater(len(flood.stdout), 300)
        edges = [when for when, _, _ in self.trace.writes(self.header, LAMPS, since)]
        late = [when - 0.02 * step for step, when in enumerate(edges)]
        self.assertEqual(len(edges), 40)
        self.assertLess(max(late) - min(late), 0.001)
