"""Runs the real simon-web on loopback, and talks to it."""

import http.client
import json
import re
import socket
import subprocess

from harness import BIN, TIMEOUT, Case, Program, until

SECRET = "correct horse/1"


class Web(Program):
    def __init__(self, folder, daemon, settings):
        self.config, self.log_file = folder / "web.ini", folder / "web.log"
        self.daemon, self.settings, self.process, self.port = daemon, settings, None, 0

    def start(self):
        self.config.write_text(f"[web]\nlisten = 127.0.0.1:{self.port}\n{self.settings}\n")
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen([BIN / "simon-web", "--config", self.config,
                                             "--socket", self.daemon.path], stderr=log)
        self.port = int(until(lambda: re.search(r"http://.*:(\d+)/", self.log()))[1])
        return self

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)

    def open(self, path, body=None, secret=SECRET, method=None, **headers):
        connection = self.connection()
        if secret:
            headers["Authorization"] = f"Bearer {secret}"
        connection.request(method or ("GET" if body is None else "POST"), path, body,
                           {"Connection": "close", **headers})
        return connection.getresponse()

    def ask(self, *request, **options):
        """Returns the code and the body, which is parsed if it is JSON."""
        with self.open(*request, **options) as response:
            text = response.read().decode()
            is_json = response.headers["Content-Type"] == "application/json"
            return response.status, json.loads(text) if is_json and text else text

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), TIMEOUT)


def events(response):
    return (json.loads(line[6:]) for line in response if line.startswith(b"data: "))


class WebCase(Case):
    def web(self, daemon, settings=f"secret = {SECRET}\nlinks = yes"):
        web = Web(self.folder(), daemon, settings)
        self.addCleanup(web.stop)
        web.start()
        until(lambda: web.ask("/api/status")[0] == 200)
        return web
