"""The URLs that simon-web fetches at events."""

import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

from harness import BIN, until
from web import WebCase


class Callbacks(WebCase):
    def receiver(self, failures, code=500):
        """Returns its URL, and the paths that it has been asked for."""
        paths = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                paths.append(self.path)
                self.send_response(200 if len(paths) > failures else code)
                self.end_headers()

            def log_message(self, *arguments):
                pass
        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}", paths

    def test_they_are_tried_again_and_keep_their_order(self):
        url, paths = self.receiver(failures=4)
        daemon = self.virtual()
        self.web(daemon, f"on_won = {url}/won?a=1&b=2\non_reset = {url}/reset")
        daemon.ask("solve")
        daemon.ask("reset")
        until(lambda: len(paths) == 5)
        self.assertEqual(paths, ["/won?a=1&b=2"] * 3 + ["/reset"] * 2)

    def test_a_stored_win_that_is_loaded_is_not_a_new_win(self):
        url, paths = self.receiver(failures=0)
        daemon = self.loading()
        self.web(daemon, f"on_won = {url}/won\non_mode = {url}/mode\non_reset = {url}/reset")
        daemon.send("mode", mode="play", records="ready", won=True, latched=True)
        daemon.send("frame")
        daemon.send("reset", won=False, latched=False)
        until(lambda: "/reset" in paths)
        self.assertEqual(paths, ["/mode", "/reset"])

    def test_a_dead_receiver_holds_up_no_other_and_is_logged_once(self):
        url, paths = self.receiver(failures=0)
        silent = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        daemon = self.virtual()
        dead = f"http://127.0.0.1:{silent.getsockname()[1]}/?token=hunter22"
        web = self.web(daemon, f"on_won = {url}/won\non_coin = {dead}\non_volume = {dead}")
        for _ in range(100):
            daemon.ask("coin")
            web.ask("/api/status")
        daemon.ask("volume 1")
        daemon.ask("solve")
        until(lambda: paths)
        web.stop()
        self.assertEqual(web.log().count(" failed"), 1)
        self.assertNotIn("hunter22", web.log())

    def test_a_name_that_never_resolves_holds_nothing_up(self):
        daemon = self.virtual()
        with mock.patch.dict(os.environ, LD_PRELOAD=str(BIN / "tests/libno-dns.so"),
                             ASAN_OPTIONS="verify_asan_link_order=0"):
            web = self.web(daemon, "on_won = http://receiver.invalid/")
        self.addCleanup(lambda process=web.process: process.kill())
        daemon.ask("solve")
        until(lambda: "on_won failed" in web.log())
        self.assertTrue(web.ask("/api/status")[1]["won"])
        web.stop()

    def test_a_redirection_is_no_delivery(self):
        url, _ = self.receiver(failures=9, code=301)
        daemon = self.virtual()
        web = self.web(daemon, f"on_won = {url}")
        daemon.ask("solve")
        until(lambda: "on_won failed: the receiver sent a redirect" in web.log())
