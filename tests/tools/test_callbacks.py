"""The URLs that simon-web fetches at events."""

import os
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

from harness import BIN, stalled, until
from web import WebCase


class Callbacks(WebCase):
    def receiver(self, code=200, delay=0, port=0):
        """Returns its URL, and the paths that it has been asked for."""
        paths = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                paths.append(self.path)
                time.sleep(delay)
                self.send_response(code)
                self.end_headers()

            def log_message(self, *arguments):
                pass
        server = self.enterContext(HTTPServer(("127.0.0.1", port), Handler))
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}", paths

    def room(self, url, more=""):
        """Returns a daemon and its simon-web, which have the same on_won and on_reset."""
        settings = f"on_won = {url}/won\non_reset = {url}/reset\n{more}"
        daemon = self.virtual(f"[web]\n{settings}")
        return daemon, self.web(daemon, settings)

    def test_they_are_tried_until_they_connect_and_keep_their_order(self):
        port = self.free_port()
        url = f"http://127.0.0.1:{port}"
        daemon, web = self.room(url, f"on_coin = {url}/coin?a=1&b=2")
        daemon.ask("coin")
        daemon.ask("reset")
        self.assertIn("on_coin failed", until(daemon.warnings)["A5"])
        _, paths = self.receiver(port=port)
        until(lambda: len(paths) == 2 and not daemon.warnings())
        self.assertEqual(paths, ["/coin?a=1&b=2", "/reset"])

    def test_one_win_is_one_call_with_a_slow_receiver_two_solves_and_restarts(self):
        url, paths = self.receiver(delay=3.5)
        daemon, web = self.room(url)
        daemon.ask("solve")
        daemon.ask("solve")
        until(lambda: '"win_unconfirmed":1' in (daemon.state / "records.json").read_text())
        daemon.kill()
        daemon.start().wait(won=True, warnings=[])
        web.stop()
        web.start()
        until(lambda: web.ask("/api/status")[0] == 200)
        daemon.ask("reset")
        until(lambda: "/reset" in paths)
        self.assertEqual(paths, ["/won", "/reset"])

    def test_a_win_outlasts_a_full_queue_and_an_absent_receiver(self):
        port = self.free_port()
        url = f"http://127.0.0.1:{port}"
        daemon, _ = self.room(url, f"on_coin = {url}/coin")
        for request in ["coin"] * 20 + ["solve"]:
            daemon.ask(request)
        until(lambda: set(daemon.warnings()) == {"A4", "A5"})
        _, paths = self.receiver(port=port)
        daemon.wait(warnings=[])
        self.assertEqual(paths, ["/won"])

    def test_a_missed_win_is_called_if_it_stands_and_otherwise_reported(self):
        url, paths = self.receiver()
        daemon, web = self.room(url)
        with stalled(web.process):
            daemon.ask("solve")
            daemon.ask("reset")
        until(lambda: paths)
        self.assertEqual((paths, list(daemon.warnings())), (["/reset"], ["A4"]))
        web.stop()
        daemon.ask("solve")
        web.start()
        until(lambda: len(paths) == 2 and not daemon.warnings())
        self.assertEqual(paths, ["/reset", "/won"])

    def test_a_refusal_is_explained_in_the_status_and_not_sent_again(self):
        for code, words in [(405, "status 405.*GET"), (301, "status 301.*redirects")]:
            url, paths = self.receiver(code)
            daemon, web = self.room(url)
            daemon.ask("solve")
            self.assertRegex(until(daemon.warnings)["A5"], f"on_won failed.*{words}")
            daemon.ask("reset")
            until(lambda: "/reset" in paths)
            self.assertEqual(paths, ["/won", "/reset"])

    def test_a_stored_win_that_is_loaded_is_not_a_new_win(self):
        url, paths = self.receiver()
        daemon = self.loading()
        self.web(daemon, f"on_won = {url}/won\non_mode = {url}/mode\non_reset = {url}/reset")
        daemon.send("mode", mode="play", records="ready", won=True, latched=True)
        daemon.send("frame")
        daemon.send("reset", won=False, latched=False)
        until(lambda: "/reset" in paths)
        self.assertEqual(paths, ["/mode", "/reset"])

    def test_a_dead_receiver_holds_up_no_other_and_is_logged_once(self):
        url, paths = self.receiver()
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
