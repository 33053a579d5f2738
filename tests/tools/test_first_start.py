"""The set-up from a phone, on a virtual header, and what a new card takes over."""

import functools
import hashlib
import http.server
import itertools
import json
import signal
import threading

from harness import BIN, SOURCE, run, until
from web import ADMIN, SECRET, Interview, WebCase

SECRETS = {"web secret": SECRET, "web admin_secret": "the owner's own"}
OWN = {"home": {}, "museum": SECRETS,
       "arcade": {**SECRETS, "cabinet coins_per_game": "2", "cabinet pad_starts": "no"},
       "room": {**SECRETS, "classic sequence": "2, 4, 1", "classic steps": "3"}}


def by_name(changes):
    return {f"{each['section']} {each['key']}": each["value"] for each in changes}


class FirstStart(WebCase):
    def test_each_kind_is_saved_with_or_without_its_picture_and_then_plays(self):
        for kind, own in OWN.items():
            for pictured in True, False:
                web = self.new_card()
                wiring = by_name(web.admin("kinds")[1]["kinds"][kind]["changes"] * pictured)
                changes = {"arcade": {"controls coin": "GPIO7"},
                           "room": {"controls reset": "GPIO10"}}.get(kind, {})
                changes |= {**wiring, **own, "cabinet name": "Ours"}
                code, reply = web.save(changes, kind=kind)
                self.assertEqual((code, reply.get("warnings")), (409, []), (kind, reply))
                self.assertFalse(web.config.exists())
                self.assertEqual(web.save(changes, kind=kind, confirmed=True)[0], 200)
                web.daemon.wait(name="Ours", presets=["normal", "easy", "hard"], faults=[])
                self.assertEqual(web.config.with_name("simon-setup.txt").read_text(), "")
                self.assertLess(len(web.config.read_text().splitlines()), 70)
                until(lambda: (web.ask("/api/settings/state", secret=ADMIN)[0] == 200)
                      == (kind == "home"))

    def test_it_needs_the_password_and_others_away_from_home_and_is_done_once(self):
        web = self.new_card()
        for path in "status", "kinds", "settings":
            self.assertEqual(web.ask(f"/api/{path}", secret=None)[0], 401)
        for changes in {}, {"web secret": SECRET}, {**SECRETS, "web secret": ADMIN}:
            code, reply = web.save(changes, kind="museum", confirmed=True)
            self.assertEqual((code, reply["section"]), (400, "web"))
        self.assertEqual(web.save(kind="castle", confirmed=True)[0], 400)
        self.assertEqual(web.save(kind="home", confirmed=True)[0], 200)
        self.assertIn("set up already", web.save(kind="home", confirmed=True)[1]["message"])

    def test_a_kill_at_any_point_leaves_the_whole_config_or_the_set_up(self):
        web = self.new_card()
        card, text = web.config.with_name("simon-setup.txt"), "[cabinet]\nname = Ours\n[web]\n"
        text += f"listen = 127.0.0.1:{web.port}\nadmin_secret = {ADMIN}\n"
        text += f"[hotspot]\npassword = {ADMIN}\n"
        blank, outcomes = card.read_text(), set()
        request = json.dumps({"operation": "save-config", "secret": ADMIN, "size": len(text),
                              "revision": web.state()["revision"]}) + "\n" + text
        for call in "write", "fsync", "renameat":
            for count in itertools.count(1):
                folder = self.folder()
                (folder / card.name).write_text(blank)
                config = folder / "simon.ini"
                result = run("env", "ASAN_OPTIONS=detect_leaks=0", "strace", "-o/dev/null",
                             f"-einject={call}:signal=KILL:when={count}", BIN / "simon-admin",
                             "--scratch", config, input=request)
                outcomes.add((config.exists() and config.read_text(),
                              (folder / card.name).read_text()))
                if not result.returncode:
                    break
        self.assertEqual(outcomes, {(False, blank), (text, blank), (text, "")})

    def test_a_password_is_read_as_it_is_saved_or_the_status_file_says_why_not(self):
        boot = self.folder()
        for text, encoding, words in [
                ("password = only ours\r\n", "utf-16", "waits for its set-up"),
                ("Password=only#ours", "utf-8-sig", "waits for its set-up"),
                ((SOURCE / "image/simon-setup.txt").read_text(), "ascii", "there is no password"),
                ("password = tiny", "ascii", "simon-setup.txt:1: "),
                ("password = none", "ascii", "simon-setup.txt:1: "),
                ('password = "only ours "', "ascii", "simon-setup.txt:1: that cannot be used"),
                ("password = disabled", "ascii", "simon-setup.txt:1: that cannot be used"),
                ("only ours", "ascii", "simon-setup.txt:1: ")]:
            (boot / "simon-setup.txt").write_text(text, encoding)
            run(BIN / "simon-desk", "--boot", boot, "--config", boot / "simon.ini",
                "--socket", boot / "none", "--notes", self.folder())
            status = (boot / "simon-status.txt").read_text()
            self.assertIn(words, status)
            self.assertNotRegex(status, "ours|tiny")

    def test_it_finds_the_wiring_and_never_offers_a_pin_with_a_button(self):
        web = self.new_card()
        asked = Interview(web, "find")
        asked.answer("leave alone", "GPIO26")
        asked.answer("How many pads", "2")
        for words, pin in [("pad 1", "GPIO9"), ("pad 2", "GPIO9"), ("pad 2", "GPIO10"),
                           ("start", "GPIO11"), ("strict", ""), ("other controls", "no")]:
            asked.answer(words, pin)
        offered = asked.answer("drive lamps", "GPIO9")["question"]["gpios"]
        self.assertEqual({4, 9, 10, 11, 26} & set(offered), {4})
        self.assertIn("has a button", asked.answer("drive lamps", "GPIO4, GPIO5")["notes"][0])
        for words, answer in [("GPIO4 is high", "GPIO10"), ("GPIO5 is high", ""),
                              ("GPIO5 is low", "GPIO9"), ("buzzer", ""), ("four notes", "yes"),
                              ("TM1637", ""), ("Pad 1 of 2", "GPIO9"), ("Pad 2 of 2", "GPIO9"),
                              ("start", "GPIO11")]:
            asked.answer(words, answer)
        result = asked.next("result")["result"]
        self.assert_has(by_name(result["changes"]), **{
            "pad 1 button": "GPIO9", "pad 1 lamp": "GPIO5 active-low", "pad 2 lamp": "GPIO4",
            "controls strict": "none", "display driver": "none"})
        self.assertRegex(*result["problems"], "Pad 2: the press came from pad 1.*GPIO10")
        self.assertEqual(web.save(by_name(result["changes"]), kind="home", confirmed=True)[0], 200)
        until(lambda: len(web.daemon.status()["setup"]["pitches"]) == 2)

    def test_one_phone_at_a_time_is_asked_and_never_during_a_game_or_a_latched_win(self):
        web = self.scratch("[outputs]\nlatch = yes\n")
        asked = Interview(web, "try")
        asked.answer("Pad 1", "GPIO5")
        asked.send("GPIO6")
        self.assertIn("Pad 2", asked.next()["question"]["text"])
        self.assertIn("another phone", web.admin("interview", {"task": "find"})[1]["message"])
        self.assertEqual(web.admin("interview/1")[0], 409)
        self.assertEqual(web.ask(f"/api/{asked.path}")[0], 403)
        web.daemon.ask("start")
        until(lambda: not asked.screen()["running"])
        for command in "status", "solve":
            web.daemon.ask(command)
            until(lambda: "is going on" in web.admin("interview", {"task": "try"})[1]["message"])
        web.daemon.ask("reset")
        Interview(web, "try").next("Pad 1")
        web.process.send_signal(signal.SIGTERM)
        web.process.wait()
        web.start()
        until(lambda: web.admin("interview", {"task": "try"})[0] == 200)

    def test_a_part_gets_its_lines_in_the_included_file_and_asks_for_a_restart(self):
        web = self.scratch()
        pixels = {"pixels device": "/dev/spidev0.0"}
        own = web.config.with_name("simon-firmware.txt")
        self.assertIn("no such SPI", web.save(pixels, confirmed=True)[1]["message"])
        web.config.with_name("config.txt").write_text("[all]\ninclude simon-firmware.txt\n")
        self.assertEqual(web.save({"cabinet name": "Ours"})[0], 200)
        self.assertEqual((own.exists(), web.state()["restart"]), (False, False))
        parts = {**pixels, "pad 1 lamp": "mcp23017:1", "audio device": web.form()["cards"][-1],
                 "hours clock_module": "yes"}
        self.assertEqual(web.save(parts, confirmed=True)[0], 200)
        self.assertEqual(own.read_text().split(), [
            "dtparam=spi=on", "dtoverlay=max98357a", "dtparam=i2c_arm=on",
            "dtoverlay=i2c-rtc,ds3231"])
        self.assertTrue(web.state()["restart"])
        self.assertEqual(web.admin("restart", "")[0], 409)

    def test_a_config_is_compared_without_its_secrets_and_listen(self):
        web = self.scratch("[cabinet]\nname = Old\n[preset gone]\nclassic.lives = 1\n")
        given = ("[cabinet]\nName = New\n[audio]\ndevice = none\n[web]\nsecret = another one\n"
                 "listen = 0.0.0.0:80\n[mqtt]\nbroker = hub\nuser = me\npassword = hidden\n"
                 "[preset kids]\nclassic.lives = 5\n")
        code, reply = web.admin("simon.ini", given.encode("utf-16"))
        self.assertEqual(by_name(reply["changes"]), {
            "cabinet name": "New", "preset gone classic.lives": "", "mqtt broker": "hub",
            "mqtt user": "me", "preset kids classic.lives": "5"})
        self.assertEqual(reply["left_out"], [{"section": "mqtt", "key": "password"}])
        for bad in "", "[cabinet]\npads = 99", "\0\1\2":
            self.assertEqual(web.admin("simon.ini", bad)[0], 400)

    def test_eight_presets_replace_eight_others(self):
        def presets(name):
            return "".join(f"[preset {name} {n}]\nclassic.lives = {n}\n" for n in range(1, 9))

        web = self.scratch(presets("old"))
        reply = web.admin("simon.ini", presets("new"))[1]
        saved = web.admin("settings", {"revision": reply["revision"], "changes": reply["changes"]})
        self.assertEqual(saved[0], 200, saved)
        web.daemon.wait(presets=["normal", *(f"new {n}" for n in range(1, 9))])

    def test_a_language_file_is_stored_but_replaces_no_other(self):
        web, path = self.scratch(), "language-files/simon-language-it.txt"
        for text, code in ("score = Punti", 200), ("score = Punti", 200), ("score = Altro", 409):
            self.assertEqual(web.admin(path, text, "PUT")[0], code)
        self.assertEqual(web.admin("language-files")[1]["files"], ["simon-language-it.txt"])
        self.assertEqual(web.admin(path), (200, "score = Punti"))
        for method, body in ("GET", None), ("PUT", "x"):
            self.assertEqual(web.admin("language-files/simon.ini", body, method)[0], 400)

    def test_the_base_image_is_fetched_once_and_only_with_its_checksum(self):
        site, cache, asked = self.folder(), self.folder(), []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def send_head(self):
                asked.append((self.command, self.path))
                if self.path != "/latest":
                    return super().send_head()
                self.send_response(302)
                self.send_header("Location", "/os.img.xz")
                return self.end_headers()

            def log_message(self, *arguments):
                """Says nothing."""

        server = http.server.HTTPServer(("127.0.0.1", 0),
                                        functools.partial(Handler, directory=site))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        fetch = ["env", "no_proxy=*", SOURCE / "image/fetch", cache,
                 f"http://127.0.0.1:{server.server_port}/latest"]
        (site / "os.img.xz.sha256").write_text(hashlib.sha256(b"whole").hexdigest() + "  os.img.xz")
        (site / "os.img.xz").write_text("cut")
        self.assertIn("does not have the published SHA-256", run(*fetch).stderr)
        self.assertEqual(list(cache.iterdir()), [])
        (site / "os.img.xz").write_text("whole")
        for _ in range(2):
            self.assertEqual(run(*fetch).stdout, f"{cache}/raspios-lite.img.xz\n")
        self.assertEqual(asked.count(("GET", "/os.img.xz")), 2)
