"""simon-web's API, links and limits."""

import gzip
import contextlib
import itertools
import json
import re
import select
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import BIN, SHORT_GAME, SIMONCTL, SIMOND, SOURCE, outwait_command, run, stalled, until
from tools.test_history import busy_days
from web import ADMIN, SECRET, Web, WebCase, events

LINK = f"/link/{quote(SECRET)}"
KEYED = SHORT_GAME + "show_key = yes\n"


class Api(WebCase):
    def test_it_answers_as_the_socket_does(self):
        daemon = self.virtual(KEYED)
        web = self.web(daemon)
        daemon.win()
        self.assertEqual(web.ask("/api/stats"), (200, daemon.ask("stats")))
        self.assertIn(",classic,1,1,1,1.00,", web.ask("/api/days.csv")[1])
        self.assertEqual(web.ask("/api/command", "start\r\n")[1]["practice_key"], [1])
        for body, code in [("next", 409), ("", 400), ("watch", 400), ("coin\ncoin", 400),
                           (b"\xff\0", 400)]:
            self.assertEqual(web.ask("/api/command", body)[0], code, body)
        for path, code in [("/api/command", 405), ("/../etc/passwd", 404), ("/api/", 404)]:
            self.assertEqual(web.ask(path)[0], code, path)
        self.assertEqual(daemon.ask("stats")["socket_coins"], 0)

    def test_head_is_answered_as_get_is_but_with_no_body(self):
        web = self.web(self.virtual())
        for path in "/", "/api/status", "/api/days.csv", "/api/events":
            self.assertEqual(web.ask(path, method="HEAD"), (200, ""), path)
        self.assertEqual(web.ask("/api/status", secret=None, method="HEAD")[0], 401)

    def test_a_body_over_256_bytes_gets_413_with_a_length_or_in_chunks(self):
        daemon = self.virtual()
        web = self.web(daemon)
        for size, code in [(256, 200), (257, 413), (259, 413), (260, 413), (9999, 413)]:
            body = b"coin".ljust(size)
            for form in body, [body], [body[:200], body[200:]]:
                self.assertEqual(web.ask("/api/command", form)[0], code, (size, type(form)))
        self.assertEqual(daemon.ask("stats")["socket_coins"], 3)

    def test_a_press_lets_go_as_it_would_for_a_client_that_leaves(self):
        daemon = self.virtual()
        web = self.web(daemon)
        self.assertEqual(web.ask("/api/command", "press 1")[0], 200)
        daemon.wait(phase="response")
        self.assertTrue(daemon.ask("tap 1")["ok"])

    def test_many_streams_share_one_client_and_end_when_the_cabinet_goes(self):
        daemon = self.virtual()
        web = self.web(daemon)
        responses = [self.enterContext(web.open("/api/events")) for _ in range(64)]
        self.assertEqual(web.ask("/api/events")[0], 503)
        for _ in range(14):
            self.client(daemon, "status")
        daemon.ask("solve")
        for stream in map(events, responses):
            self.assertEqual(next(stream)["event"], "status")
            self.assertNotIn("frame", iter(lambda: next(stream)["event"], "won"))
        daemon.stop()
        until(lambda: web.ask("/api/status")[0] == 503)
        for response in responses:
            # A stream that stays open gets heartbeats for ever.
            heartbeats = (line for line in response if line == b":\n")
            self.assertLess(len(list(itertools.islice(heartbeats, 4))), 4)
        self.assertEqual(web.ask("/api/status")[1]["error"], "unavailable")
        daemon.start()
        until(lambda: web.ask("/api/status")[0] == 200)

    def test_the_event_of_a_command_does_not_wait_for_a_heartbeat(self):
        daemon = self.virtual("[cabinet]\nattract = off")
        daemon.wait(mode="play")
        web = self.web(daemon)
        stream = self.enterContext(web.open("/api/events"))
        volumes = iter(range(100))
        for reuse in "keep-alive", "close":
            connection = self.enterContext(contextlib.closing(web.connection()))
            heartbeats = 0
            for volume in itertools.islice(volumes, 50):
                connection.request("POST", "/api/command", f"volume {volume}",
                                   {"Authorization": f"Bearer {SECRET}", "Connection": reuse})
                self.assertEqual(json.load(connection.getresponse())["volume"], volume)
                while f'"volume":{volume},'.encode() not in (line := next(stream)):
                    heartbeats += line == b":\n"
                # With the fault, a third or more of the events wait for a heartbeat.
                self.assertLess(heartbeats, 4, reuse)

    def test_links_and_solved(self):
        daemon = self.virtual("[outputs]\nwin_hold = 10ms")
        web = self.web(daemon)
        self.assertEqual(web.ask(f"{LINK}/solve", method="HEAD")[0], 405)
        for word, text in [("solved", "no"), ("disable", "ok"),
                           ("start", "the cabinet is disabled; use enable"), ("solve", "ok"),
                           ("solved", "yes"), ("reset", "ok"), ("solved", "no"), ("solve", "ok")]:
            self.assertEqual(web.ask(f"{LINK}/{word}", secret=None)[1], text, word)
        daemon.wait(phase="idle")
        web.stop()
        web.start()
        until(lambda: web.ask(f"{LINK}/solved") == (200, "yes"))
        self.assertEqual([web.ask(f"{LINK}/{word}")[1] for word in ("start", "solved")],
                         ["ok", "no"])
        self.assertEqual(web.ask(f"{LINK}/coin")[0], 404)
        for path, origin in [(f"{LINK}/solved", "*"), ("/api/status", None), ("/", None)]:
            with web.open(path) as response:
                self.assertEqual(response.headers["Access-Control-Allow-Origin"], origin)
        self.assertEqual(self.web(daemon, f"secret = {SECRET}").ask(f"{LINK}/solve")[0], 403)

    def test_play_web_needs_no_set_up(self):
        with subprocess.Popen([SIMONCTL, "play", "--web"], stdout=subprocess.PIPE, text=True,
                              env={"TMPDIR": (home := self.folder())}) as play, \
                contextlib.ExitStack() as ending:
            ending.callback(play.terminate)
            address, secret = play.stdout.readline().split()[-1].split("/#")
            web = Web(home, None, "")
            web.port = int(address.removeprefix("http://127.0.0.1:"))
            until(lambda: web.ask("/api/command", "reset", secret=secret)[0] == 200)
            for game, pads in [("grid", 16), ("span", 9), ("classic", 4)]:
                self.assertEqual(web.ask("/api/command", f"game {game}", secret=secret)[0], 200)
                until(lambda: len(web.ask("/api/status", secret=secret)[1]["setup"]["pitches"])
                      == pads)
                self.assert_has(web.ask("/api/command", "start", secret=secret)[1], game=game)
                web.ask("/api/command", "interrupt", secret=secret)
        self.assertEqual((play.returncode, list(home.iterdir())), (0, []))


class Reports(WebCase):
    def served(self, history):
        daemon = self.virtual(SHORT_GAME)
        daemon.import_days(history)
        return self.web(daemon)

    def test_only_the_range_is_sent_and_it_is_added_up_by_day_month_or_year(self):
        web = self.served(busy_days(800) + busy_days(40))
        for query, rows in [
            ("from=2025-02-27&to=2025-02-28", {"2025-02-27": 3, "2025-02-28": 3}),
            ("from=2025-01-30&to=2025-03-01&by=month",
             {"2025-01-30": 6, "2025-02-01": 84, "2025-03-01": 3}),
            ("from=2024-01-01&to=2025-12-31&by=year", {"2024-01-01": 1098, "2025-01-01": 1095}),
            ("to=2001-01-01", {}),
        ]:
            self.assertEqual({row["date"]: row["games"]["classic"]["plays"]
                              for row in web.ask(f"/api/report?{query}")[1]["rows"]}, rows)
        lines = web.ask("/api/days.csv?from=2025-02-27&to=2025-02-28")[1].splitlines()
        self.assertEqual({line[:10] for line in lines[1:]}, {"2025-02-27", "2025-02-28"})
        for query in ["from=x", "to=2025-01-01x", "from=2025-02-01&to=2025-01-01", "by=hour",
                      "from=2026-02-31", "to=2025-02-29"]:
            self.assertEqual(web.ask(f"/api/report?{query}")[0], 400, query)

    def test_the_books_are_served_and_a_request_may_choose_its_dialect(self):
        daemon = self.virtual("[cabinet]\ncoins_per_game = 1\ncsv = semicolon")
        web = self.web(daemon)
        daemon.ask("coin")
        daemon.ask("collect")
        self.assertEqual(web.ask("/api/recent"), (200, daemon.ask("recent")))
        self.assertEqual([row["free_credits"] for row in web.ask("/api/periods")[1]["periods"]],
                         [1, 0])
        self.assertEqual(web.ask("/api/periods.csv")[1].splitlines(),
                         daemon.ctl("periods", "--csv").stdout.splitlines())
        for path, start in [("periods.csv?csv=comma", "cabinet,"), ("days.csv", "date;"),
                            ("days.csv?csv=comma", "date,")]:
            self.assertRegex(web.ask(f"/api/{path}")[1], f"^{start}")

    def test_a_report_tells_of_damaged_undated_and_future_days(self):
        old, undated, future, cut, last = busy_days(5).splitlines(keepends=True)
        web = self.served(old.rstrip() + last + undated.replace("true", "false") + cut[:90] + "\n"
                          + future.replace("2025", "2036") + "\0\0\n" + last
                          + last.replace('"id": 1,', '"id": 99,,'))
        report = web.ask("/api/report?from=2025-12-31&to=2025-12-31")[1]
        self.assert_has(report, damaged=4, latest="2036-12-29")
        self.assertEqual([day["coins"] for day in [report["undated"], *report["rows"]]], [7, 7])

    def test_a_link_is_answered_while_reports_are_being_made(self):
        daemon = self.virtual().import_days(busy_days(3))
        web = self.web(daemon)
        with contextlib.closing(sqlite3.connect(daemon.state / "history.db")) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            reports = [self.enterContext(contextlib.closing(web.connection())) for _ in range(6)]
            for report in reports:
                report.request("GET", "/api/days.csv", None, {"Authorization": f"Bearer {SECRET}"})
            self.assertEqual(web.ask(f"{LINK}/solved"), (200, "no"))
            self.assertEqual(select.select([report.sock for report in reports], [], [], 0)[0], [])
        for report in reports:
            with report.getresponse() as response:
                self.assertIn(b"2025-12-31", response.read())


class Safety(WebCase):
    def test_with_no_secret_it_only_watches_and_hides_the_key(self):
        daemon = self.virtual(KEYED)
        web = self.web(daemon, "links = yes")
        with web.open("/api/events?frames=1") as stream:
            daemon.ask("start")
            seen = [event for event, _ in zip(events(stream), range(5))]
        for status in [*seen, web.ask("/api/status")[1]]:
            self.assertNotIn("practice_key", str(status))
        for request in [("/api/command", "solve"), ("/link//solve",), ("/link/none/solve",)]:
            self.assertEqual(web.ask(*request)[0], 403)
        self.assertFalse(daemon.status()["solved"])
        for host, code in [("rebound.example:80", 403), ("simon.local:80", 200), ("simon", 200),
                           ("10.0.0.1.example", 403), ("[::1]:80", 200)]:
            self.assertEqual(web.ask("/api/status", Host=host)[0], code, host)

    def test_each_route_refuses_every_lower_level_of_access(self):
        daemon = self.virtual()
        web = self.web(daemon, f"secret = {SECRET}\nadmin_secret = {ADMIN}\nlinks = yes")
        no_admin, read_only = self.web(daemon), self.web(daemon, "links = yes")
        source = (SOURCE / "tools/web/routes.c").read_text()
        table = re.findall(r'{ "(\w+)", "(/api/[^"]+)", ACCESS_(\w+),', source)
        self.assertEqual(len(table), source.count('"/api/'))
        self.assertIn(("PUT", "/api/sounds/*", "ADMIN"), table)
        self.assertEqual([pattern for _, pattern, level in table if level in ["SHOW", "ANYONE"]],
                         ["/api/show", "/api/show/events", "/api/language"])
        for method, pattern, level in (row for row in table if row[2] not in ["SHOW", "ANYONE"]):
            def code(server, **options):
                body = "solve" if method in ["POST", "PUT"] else None
                with server.open(pattern.replace("*", "a.wav"), body, method=method,
                                 **options) as response:
                    return response.status
            for secret in [None, SECRET[:-1], ADMIN * 2]:
                self.assertEqual(code(web, secret=secret), 401, pattern)
            self.assertEqual(code(read_only), 200 if level == "WATCH" else 403, pattern)
            for origin in ["http://other.example", "null", "http://127.0.0.1:1"]:
                self.assertEqual(code(read_only, Origin=origin), 403)
            if level == "ADMIN":
                self.assertEqual((code(web), code(no_admin)), (403, 403), pattern)
            elif method == "GET":
                self.assertEqual(code(web, secret=ADMIN), 200, pattern)
        self.assertEqual(web.ask("/link/wrong/solve")[0], 401)
        self.assertFalse(daemon.status()["solved"])

    def test_the_page_is_compressed_and_kept_but_the_status_is_not(self):
        web = self.web(self.virtual())

        def fetch(path, **headers):
            with web.open(path, secret=None, **headers) as response:
                return response.status, response.headers, response.read()

        _, headers, page = fetch("/")
        tag = re.search(r'src="(v\d+)/', page.decode())[1]
        self.assertEqual(headers["Cache-Control"], "no-cache")
        self.assertEqual(fetch("/", **{"If-None-Match": headers["ETag"]})[::2], (304, b""))
        self.assertEqual(fetch("/", **{"If-None-Match": 'W/"v1"'})[0], 200)
        for file in (SOURCE / "tools/web/page").iterdir():
            code, headers, packed = fetch(f"/{tag}/{file.name}", **{"Accept-Encoding": "br, gzip"})
            self.assertEqual((code, gzip.decompress(packed)), fetch(f"/{file.name}")[::2])
            self.assertIn("immutable", headers["Cache-Control"])
        self.assertEqual(fetch("/v1/console.js")[0], 404)
        self.assertEqual(fetch("/api/status")[1]["Cache-Control"], "no-store")
        english = {"If-None-Match": fetch("/api/language")[1]["ETag"]}
        self.assertEqual(fetch("/api/language?wanted=en", **english)[::2], (304, b""))
        self.assertEqual(fetch("/api/language?wanted=fr", **english)[0], 200)

    def test_access_is_checked_before_the_body_comes(self):
        with self.web(self.virtual()).connect() as client:
            client.sendall(b"POST /api/command HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n")
            self.assertIn(b" 401 ", client.recv(100))

    def test_with_a_secret_it_works_behind_a_proxy(self):
        web = self.web(self.virtual())
        self.assertEqual(web.ask("/api/command", "coin", Origin="https://proxy.example")[0], 200)
        with web.open("/api/events") as stream:
            self.assertEqual(stream.headers["X-Accel-Buffering"], "no")
        # A browser lets another site send the secret only if this request is granted.
        with web.open("/api/command", method="OPTIONS", Origin="http://other.example") as answer:
            self.assertEqual((answer.status, answer.headers["Access-Control-Allow-Origin"]),
                             (405, None))

    def test_guesses_beyond_a_few_wait_their_turn_or_are_turned_away(self):
        web = self.web(self.virtual())
        with ThreadPoolExecutor(60) as pool:
            codes = list(pool.map(lambda n: web.ask("/api/status", secret=f"guess {n}")[0],
                                  range(60)))
        self.assertEqual(set(codes), {401, 429})
        self.assertEqual(web.ask("/api/status")[0], 200)

    def test_repeating_one_wrong_secret_is_not_guessing(self):
        web = self.web(self.virtual())
        with ThreadPoolExecutor(60) as pool:
            codes = list(pool.map(lambda n: web.ask("/link/old/solved")[0],
                                  range(60)))
        self.assertEqual(set(codes), {401})

    def test_a_command_that_was_held_up_is_not_carried_out(self):
        daemon = self.virtual()
        web = self.web(daemon)
        daemon.ask("solve")
        with contextlib.closing(web.connection()) as late:
            with stalled(web.process):
                late.request("POST", "/api/command", "reset", {"Authorization": f"Bearer {SECRET}"})
                outwait_command(web.process)
            answer = late.getresponse()
            self.assertEqual((answer.status, json.load(answer)["error"]), (503, "expired"))
        with stalled(daemon.process):
            code, answer = web.ask("/api/command", "reset")
        self.assertEqual((code, answer["error"]), (503, "unavailable"))
        until(lambda: web.ask("/api/status")[0] == 200)
        self.assertTrue(daemon.status()["won"])
        for command in ["confirm-win 5", "web-problem none", "by 1 coin"]:
            self.assertFalse(web.ask("/api/command", command)[1]["ok"], command)

    def test_stalled_and_surplus_clients_are_dropped(self):
        web = self.web(self.virtual())
        idle = [self.enterContext(web.connect()) for _ in range(140)]
        with contextlib.suppress(ConnectionResetError):
            self.assertEqual(idle[-1].recv(1), b"")
        dribbler = idle[0]
        dribbler.sendall(b"GET / HTTP/1.1\r\nX: ")
        with self.assertRaises(OSError):
            until(lambda: not dribbler.send(b"x"), step=0.5)
        self.assertEqual(web.ask("/api/status")[0], 200)
        self.assertEqual(web.ask("/", X="x" * 20000)[0], 431)

    def test_no_secret_is_printed_or_stored(self):
        config = ("[audio]\ndevice = none\n[web]\nsecret = hunter22\n"
                  "on_lost = http://u:hunter22@127.0.0.1/\n"
                  "[mqtt]\nuser = u\npassword = hunter22\n")
        daemon = self.daemon(None, "--virtual")
        daemon.config.write_text(config)
        for text in [config, config.replace("secret = hunter22", "secret hunter22:x"),
                     config + "[web]\non_won = ftp://hunter22",
                     config + "broker = u:hunter22@host",
                     config + "commands = yes password = hunter22"]:
            result = run(SIMOND, "--check", "--config", "/dev/stdin", input=text)
            self.assertEqual(result.returncode, 0 if text == config else 78)
            self.assertNotIn("hunter22", result.stdout + result.stderr)
        daemon = self.daemon(config.replace("[audio]", "[display]\ndriver = none\n[audio]")).start()
        until(lambda: (daemon.state / "last-good.ini").exists())
        self.assertNotIn("hunter22", (daemon.state / "last-good.ini").read_text() + daemon.log())

    def test_only_a_mistake_in_its_own_section_stops_it(self):
        web = self.web(self.virtual(), f"secret = {SECRET}\n[classic]\nstepz = 5\n[mqtt")
        self.assertIn("'stepz'", web.log())
        self.assertEqual(web.ask("/api/status", secret=None)[0], 401)
        for text in ["[web]\nlisten = 127.0.0.1:0\nsecert = x\n[classic]",
                     "[web]\nlisten = 127.0.0.1:0\nsecret", "[wbe]\nlisten = 127.0.0.1:0",
                     "[web]\nlisten = 127.0.0.1:0\n[mqtt]\nsecret = x",
                     "[web]\nlisten = 127.0.0.1:0\n[wbe]\nsecret = x"]:
            result = run(BIN / "simon-web", "--config", "/dev/stdin", "--socket", web.daemon.path,
                         input=text, timeout=10)
            self.assertEqual(result.returncode, 78, text)

    def test_with_nothing_to_do_or_a_busy_port_it_says_so(self):
        web = self.web(self.virtual())
        for text, code, words in [("", 0, "nothing to do"), ("listen = 8080", 78, "0.0.0.0:8080"),
                                  (f"listen = 127.0.0.1:{web.port}", 73, "choose another")]:
            result = run(BIN / "simon-web", "--config", "/dev/stdin", input=f"[web]\n{text}")
            self.assertEqual(result.returncode, code)
            self.assertIn(words, result.stderr)
