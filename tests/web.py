"""Runs the real simon-web on loopback, and talks to it."""

import array
import contextlib
import http.client
import io
import json
import math
import re
import socket
import subprocess
import threading
import wave

from harness import BIN, TIMEOUT, Case, Program, until

SECRET = "correct horse/1"
ADMIN = "admin horse/2"
LOADING = {"mode": "loading", "records": "loading", "obstacles": ["loading"],
           **dict.fromkeys(["won", "latched", "credits", "tickets_owed", "enabled"])}


class Web(Program):
    def __init__(self, folder, daemon, settings):
        self.config, self.log_file = folder / "web.ini", folder / "web.log"
        self.daemon, self.settings, self.process, self.port = daemon, settings, None, 0

    def start(self):
        self.config.write_text(f"[web]\nlisten = 127.0.0.1:{self.port}\n{self.settings}\n")
        return self.launch()

    def launch(self, *flags):
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen([BIN / "simon-web", *flags, "--config", self.config,
                                             "--socket", self.daemon.path],
                                            stdout=subprocess.DEVNULL, stderr=log)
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


class Settings:
    """The requests of the Settings view. `ask` is as in Web."""

    admin_secret = ADMIN

    def admin(self, path, body=None, method=None):
        body = json.dumps(body) if isinstance(body, dict) else body
        return self.ask(f"/api/{path}", body, secret=self.admin_secret, method=method)

    def form(self):
        code, form = self.admin("settings")
        assert code == 200, form
        return form

    def save(self, changes=None, was=None, **request):
        """`changes` are such as {"pad 1 name": "Sun"}."""
        request.setdefault("revision", self.state()["revision"])
        request["changes"] = [dict(zip(["section", "key"], name.rsplit(" ", 1)), value=value,
                                   was=was) for name, value in (changes or {}).items()]
        return self.admin("settings", request)

    def state(self):
        return self.admin("settings/state")[1]


class Interview:
    """A phone's part in finding or trying the wiring."""

    def __init__(self, phone, task):
        code, reply = phone.admin("interview", {"task": task})
        assert code == 200, reply
        self.phone, self.path, self.step = phone, f"interview/{reply['id']}", 0

    def screen(self):
        return self.phone.admin(self.path)[1]

    def next(self, words=""):
        """Waits for the next question or the result, and returns that screen."""
        def has_come():
            screen = self.screen()
            assert screen["running"] or screen["result"], screen
            is_new = screen["step"] > self.step
            return is_new and (screen["question"] or screen["result"]) and screen

        screen = until(has_come, 20)
        self.step = screen["step"]
        assert words in (screen["question"] or {"text": "result"})["text"], screen
        return screen

    def send(self, answer):
        self.phone.admin(self.path, {"step": self.step, "answer": answer})

    def answer(self, words, answer):
        screen = self.next(words)
        self.send(answer)
        return screen


class ScratchWeb(Web, Settings):
    """Shares its daemon's config, and may change it."""

    def __init__(self, folder, daemon):
        super().__init__(folder, daemon, None)
        self.config = daemon.config

    def start(self):
        return self.launch("--scratch")


def wave_file(seconds=0.2, pitch=1000, rate=8000):
    with io.BytesIO() as file, wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(array.array("h", (round(20000 * math.sin(math.tau * pitch * at / rate))
                                            for at in range(round(seconds * rate)))))
        return file.getvalue()


class MockDaemon:
    """Serves one client a status that the test sets. It refuses every other command."""

    def __init__(self, path, status):
        self.path, self.status, self.client, self.requests = path, status, None, []
        server = socket.create_server(str(path), family=socket.AF_UNIX)
        threading.Thread(target=self.serve, args=[server], daemon=True).start()

    def serve(self, server):
        with server:
            self.client = server.accept()[0]
        with self.client, self.client.makefile() as lines, contextlib.suppress(ConnectionError):
            for request in (re.sub(r"^by \d+", "", line).strip() for line in lines):
                self.requests.append(request)
                if request == "frames":
                    self.send("frame")
                elif request == "status":
                    self.write({**self.status, "ok": True})
                else:
                    self.write({"ok": False, "error": "unavailable", "message": "it is loading"})

    def write(self, message):
        self.client.sendall(json.dumps(message).encode() + b"\n")

    def send(self, event, **changes):
        self.status = {**self.status, **changes}
        self.write({**self.status, "event": event})


def events(response):
    return (json.loads(line[6:]) for line in response if line.startswith(b"data: "))


class WebCase(Case):
    def loading(self, config=""):
        """Returns a mock of a daemon that is still reading its records."""
        daemon = self.virtual(config)
        frame = self.client(daemon).ask("frames")
        del frame["event"]
        return MockDaemon(self.folder() / "control", {**daemon.status(), **frame, **LOADING})

    def scratch(self, config=""):
        """Returns the console of a new cabinet, whose settings can be changed."""
        daemon = self.virtual(f"{config}\n[web]\nlisten = 127.0.0.1:{self.free_port()}\n"
                              f"secret = {SECRET}\nadmin_secret = {ADMIN}\n")
        web = ScratchWeb(self.folder(), daemon)
        self.addCleanup(web.stop)
        web.launch("--scratch")
        until(lambda: web.ask("/api/status")[0] == 200)
        return web

    def new_card(self, line=f"password = {ADMIN}"):
        """Returns the console of a cabinet that waits for its set-up."""
        daemon = self.daemon("", "--virtual")
        daemon.config.unlink()
        daemon.config.with_name("simon-setup.txt").write_text(
            f"{line}\nlisten = 127.0.0.1:{self.free_port()}\n")
        web = ScratchWeb(self.folder(), daemon.start())
        self.addCleanup(web.stop)
        web.launch("--scratch")
        until(lambda: web.ask("/api/status", secret=ADMIN)[0] == 200)
        return web

    def web(self, daemon, settings=f"secret = {SECRET}\nlinks = yes"):
        web = Web(self.folder(), daemon, settings)
        web.port = self.free_port()
        self.addCleanup(web.stop)
        web.start()
        until(lambda: web.ask("/api/status")[0] == 200)
        return web
