"""How simon-mqtt reaches its broker: passwords, TLS, versions, and both kinds of config."""

import socket

from broker import BrokerCase, free_port
from harness import BIN, SOURCE, TIMEOUT, run, until


class Connection(BrokerCase):
    def guarded(self, more=""):
        """Returns the port of a listener that wants a password."""
        port, passwords = free_port(), self.home / "passwords"
        passwords.touch(0o600)
        run("mosquitto_passwd", "-b", passwords, "cabinet", "pass#1; x", check=True)
        run("mosquitto_passwd", "-b", passwords, "plain", "a#b;c", check=True)
        self.broker(f"listener {port} 127.0.0.1\npassword_file {passwords}\n{more}")
        return port

    def test_case_58_the_released_file_is_read_however_it_is_typed(self):
        port, daemon = self.guarded(), self.virtual()
        released = (SOURCE / "tests/released/1.0.0/examples/simon-mqtt.conf").read_text()
        where = f"-h 127.0.0.1\n-p {port}\n"
        files = [
            released.replace("localhost", "127.0.0.1").replace("1883", str(self.port)),
            f'\ufeff--host 127.0.0.1  # here\r\n-p {port}\r\n-u cabinet\r\n-P "pass#1; x" ; it\r\n',
            where + "-u plain\n-P a#b;c\n-V mqttv311\n-k 30\n-i own-id\ncommands = Yes ; so",
            f"-L mqtt://plain:a#b;c@127.0.0.1:{port}/x\n-q 2\n--will-topic x",
        ]
        bridges = [self.bridge_from(daemon, f"{text}\nname = n{number}")
                   for number, text in enumerate(files)]
        for number in range(len(bridges)):
            self.expect(f"n{number}/availability", "online")
        self.assertRegex(bridges[3].log(),
                         r":2: warning: -q has no meaning.*\n.*:3: warning: --will")
        until(lambda: self.send("n2", "volume 3") or daemon.status()["volume"] == 3)
        wrong = self.bridge_from(daemon, where + "-u plain\n-P hunter22\n--pw=hunter22")
        until(lambda: "Not authorized" in wrong.log())
        self.assertNotIn("hunter22", wrong.log())

    def test_tls_checks_the_brokers_certificate(self):
        for name in "right", "wrong":
            run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                "-nodes", "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
                "-keyout", self.home / f"{name}.key", "-out", self.home / f"{name}.crt", check=True)
        port = self.guarded(f"certfile {self.home}/right.crt\nkeyfile {self.home}/right.key\n")
        daemon = self.virtual()
        right, wrong = [self.bridge_from(
            daemon, f"[mqtt]\nbroker = 127.0.0.1:{port}\nuser = cabinet\npassword = 'pass#1; x'\n"
                    f"ca_file = {self.home}/{name}.crt\nname = {name}")
                for name in ("right", "wrong")]
        self.expect("right/status", '"protocol":1')
        until(lambda: "no broker yet" in wrong.log())
        self.assertNotIn("connected,", wrong.log())

    def test_case_61_a_denied_publish_is_logged(self):
        (self.home / "rules").write_text("user plain\ntopic read simon/#\n")
        port = self.guarded(f"acl_file {self.home}/rules\n")
        bridge = self.bridge_from(self.virtual(), f"-h 127.0.0.1\n-p {port}\n-u plain\n-P a#b;c")
        until(lambda: "the broker denied a publish: Not authorized" in bridge.log())

    def test_3_1_1_is_only_for_a_broker_that_refuses_5_or_keeps_hanging_up_on_it(self):
        def levels(answers):
            """Each answer is the code of a CONNACK, or None to hang up."""
            with socket.create_server(("127.0.0.1", 0)) as server:
                server.settimeout(TIMEOUT)
                self.bridge_from(daemon, f"[mqtt]\nbroker = 127.0.0.1:{server.getsockname()[1]}")
                for answer in answers:
                    with server.accept()[0] as client:
                        connect = client.recv(999)
                        yield connect[connect.index(b"MQTT") + 4]
                        if answer is not None:
                            client.sendall(bytes([0x20, 2, 0, answer]))
                            client.recv(999)
        daemon = self.virtual()
        self.assertEqual(list(levels([1, 0, None])), [5, 4, 5])
        self.assertEqual(list(levels([None] * 4)), [5, 5, 5, 4])

    def test_a_mistake_in_another_section_does_not_stop_it(self):
        self.broker()
        bridge = self.bridge(self.virtual(), "a", "[classic]\nstepz = 5")
        until(lambda: "connected," in bridge.log() or bridge.poll())
        self.assertRegex(bridge.log(), "(?s)'stepz'.*connected,")

    def test_a_bad_or_empty_config_is_explained(self):
        for text, code, words in [
            ("# fine\nhost = x\n", 78, ":2: write"), ("-h\n", 78, ":1: -h needs a value"),
            ("name = a/#", 78, ":1: write"),
            (f"[mqtt]\nbroker = 127.0.0.1:{self.port}\nname = a+b", 78, "part of a topic"),
            ("[mqtt]\nbroker = 127.0.0.1\nca_file = /none", 78, "certificate"),
            ("-h 127.0.0.1\n-p 99999", 78, "port"), (f"-p {self.port}\n-k 3", 78, "keepalive"),
            (f"[mqtt]\nbroker = 127.0.0.1:{self.port}\n[web]\nca_file = /ca", 78, "move it"),
            ("; none\n[cabinet]\n", 0, "nothing to do"),
        ]:
            (self.home / "config").write_text(text)
            result = run(BIN / "simon-mqtt", "--config", self.home / "config", timeout=10)
            self.assertEqual(result.returncode, code, text)
            self.assertIn(words, result.stderr)
