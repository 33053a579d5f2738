"""How simon-mqtt reaches its broker: passwords, TLS, protocol versions and bad settings."""

import os
import socket

from broker import BrokerCase, make_certificate
from harness import BIN, SIMOND, TIMEOUT, run, until


class Connection(BrokerCase):
    def guarded(self, more=""):
        """Returns the port of a listener that wants a password."""
        port, passwords = self.free_port(), self.home / "passwords"
        passwords.touch(0o600)
        run("mosquitto_passwd", "-b", passwords, "cabinet", "pass#1; x", check=True)
        run("mosquitto_passwd", "-b", passwords, "plain", "a#b;c", check=True)
        self.broker(f"listener {port} 127.0.0.1\npassword_file {passwords}\n{more}")
        return port

    def test_the_settings_are_read_however_they_are_typed(self):
        port, daemon = self.guarded(), self.virtual()
        self.bridge_from(daemon, f'\ufeff[MQTT]\r\nbroker = 127.0.0.1:{port}  # here\r\n'
                                 'user = cabinet\r\npassword = "pass#1; x" ; it\r\n'
                                 'name = a\r\ncommands = Yes ; so')
        until(lambda: self.send("a", "volume 3") or daemon.status()["volume"] == 3)
        wrong = self.bridge_from(
            daemon, f"[mqtt]\nbroker = 127.0.0.1:{port}\nuser = plain\npassword = hunter22")
        until(lambda: "Not authorized" in wrong.log())
        self.assertNotIn("hunter22", wrong.log())

    def test_tls_checks_the_brokers_certificate(self):
        for name in "right", "wrong":
            make_certificate(self.home, name)
        port = self.guarded(f"certfile {self.home}/right.crt\nkeyfile {self.home}/right.key\n")
        daemon = self.virtual()
        right, wrong = [self.bridge_from(
            daemon, f"[mqtt]\nbroker = 127.0.0.1:{port}\nuser = cabinet\npassword = 'pass#1; x'\n"
                    f"ca_file = {self.home}/{name}.crt\nname = {name}")
                for name in ("right", "wrong")]
        self.expect("right/status", '"protocol":1')
        until(lambda: "no connection" in wrong.log())
        self.assertNotIn("connected,", wrong.log())

    def test_a_broker_that_requires_a_client_certificate_accepts_only_the_right_one(self):
        for name in "broker", "cabinet", "stranger":
            make_certificate(self.home, name)
        run("openssl", "pkey", "-in", self.home / "cabinet.key", "-aes128", "-passout", "pass:word",
            "-out", self.home / "locked.key", check=True)
        port, daemon = self.free_port(), self.virtual()
        self.broker(f"listener {port} 127.0.0.1\ncertfile {self.home}/broker.crt\n"
                    f"keyfile {self.home}/broker.key\ncafile {self.home}/cabinet.crt\n"
                    "require_certificate true\nuse_identity_as_username true\n")
        head = f"[mqtt]\nbroker = 127.0.0.1:{port}\ncommands = yes\n"
        authority = f"ca_file = {self.home}/broker.crt\n"

        def identity(certificate, key):
            return f"cert_file = {self.home}/{certificate}.crt\nkey_file = {self.home}/{key}.key\n"

        # The paths are relative to the config file.
        config = self.home / "simon.ini"
        config.write_text(head + "name = a\nca_file = broker.crt\n"
                                 "cert_file = cabinet.crt\nkey_file = cabinet.key")
        self.spawn(BIN / "simon-mqtt", "--config", config, "--socket", daemon.path)
        self.expect("a/availability", "online")
        self.send("a", "solve")
        daemon.wait(won=True)
        # With no ca_file, the system's authorities decide.
        self.bridge_from(daemon, head + identity("cabinet", "cabinet") + "name = b",
                         env={**os.environ, "SSL_CERT_FILE": f"{self.home}/broker.crt"})
        self.expect("b/availability", "online")
        for settings, cause in [
            (authority, "no connection"),
            (authority + identity("stranger", "stranger"), "no connection"),
            (identity("cabinet", "cabinet"), "no connection"),
            (authority + identity("cabinet", "stranger"), "stranger.key"),
            (authority + identity("cabinet", "locked"), "locked.key"),
        ]:
            refused = self.bridge_from(daemon, head + settings)
            until(refused.log)
            self.assertIn(cause, refused.log())
            self.assertNotIn("connected,", refused.log())
            refused.kill()

    def test_check_warns_of_a_missing_tls_file(self):
        (self.home / "here.crt").touch()
        (self.home / "simon.ini").write_text("[mqtt]\ncert_file = here.crt\nkey_file = gone.key")
        result = run(SIMOND, "--check", "--config", self.home / "simon.ini")
        self.assertEqual(result.returncode, 0)
        self.assertIn(f":3: warning: {self.home}/gone.key does not exist", result.stderr)
        self.assertNotIn("here.crt", result.stderr)

    def test_a_denied_publish_is_logged(self):
        (self.home / "rules").write_text("user plain\ntopic read simon/#\n")
        port = self.guarded(f"acl_file {self.home}/rules\n")
        bridge = self.bridge_from(
            self.virtual(), f"[mqtt]\nbroker = 127.0.0.1:{port}\nuser = plain\npassword = 'a#b;c'")
        until(lambda: "the MQTT broker denied a publish: Not authorized" in bridge.log())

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
        head = f"[mqtt]\nbroker = 127.0.0.1:{self.port}\n"
        for text, code, words in [
            ("# fine\nbroker = 127.0.0.1\n", 78, ":2: 'broker' needs a section"),
            ("-h 127.0.0.1\n", 78, ":1: the line is not a setting"),
            (head + "name = a+b", 78, "part of a topic"),
            (head + "ca_file = /none", 78, "cannot read the certificate or key /none"),
            (head + "cert_file = config\nkey_file = /none", 78, "/none: No such file"),
            (head + "cert_file = config", 78, "set key_file"),
            (head + "[web]\nca_file = /ca", 78, "move it"),
            ("; none\n[cabinet]\n", 0, "nothing to do"),
        ]:
            (self.home / "config").write_text(text)
            result = run(BIN / "simon-mqtt", "--config", self.home / "config", timeout=10)
            self.assertEqual(result.returncode, code, text)
            self.assertIn(words, result.stderr)
