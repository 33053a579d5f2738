"""Changing simon.ini from the network, through simon-web and the real simon-admin."""

import array
import io
import json
import re
import resource
import subprocess
import wave
from concurrent.futures import ThreadPoolExecutor

from harness import BIN, SHORT_GAME, SIMONCTL, SIMOND, run, stalled, until
from web import ADMIN, SECRET, ScratchWeb, WebCase, wave_file

LAID_OUT = """\
; The hall's cabinet
[Classic]
  steps   =  7 ; rounds
Lives: 3;few
; timeout = 5s

[cabinet]
name = "Room #1"   # on the door
"""
SECRETS = ("[mqtt]\nbroker = old.invalid\npassword = hunter2mqtt\n; old password = hunter2old\n"
           "user = bob ; Password: hunter2bob\n"
           "[hotspot]\npassword = hunter2wifi\n[web]\non_lost = http://127.0.0.1:1/hunter2\n")


def field(form, name):
    return next(each for each in form["fields"] if f"{each['section']} {each['key']}" == name)


class Saving(WebCase):
    def assert_saved(self, web, changes=None, **request):
        self.assertEqual(web.save(changes, **request), (200, {"ok": True}))
        # simon-web reads the file again before this request, so a test may then write to it.
        web.state()

    def assert_refused(self, web, changes, words, code=400, **request):
        before = web.config.read_bytes()
        answer = web.save(changes, **request)
        self.assertEqual(answer[0], code, answer)
        self.assertIn(words, json.dumps(answer[1]))
        self.assertEqual(web.config.read_bytes(), before)
        return answer[1]

    def test_the_form_has_each_key_with_its_limits_and_its_value_as_typed(self):
        form = self.scratch(LAID_OUT).form()
        self.assert_has(field(form, "classic steps"), value="7", default="20", limits=[1, 99])
        self.assert_has(field(form, "cabinet abandon"), value="", limits=["100ms", "1440min"])
        self.assert_has(field(form, "cabinet name"), value="Room #1")
        self.assert_has(field(form, "cabinet csv"), choices=["comma", "semicolon"])
        self.assert_has(field(form, "pad 16 sound"), type="sound")

    def test_comments_and_layout_survive_and_the_change_is_in_force(self):
        web = self.scratch(LAID_OUT)
        web.config.chmod(0o640)
        self.assert_saved(web, {"classic steps": "9", "classic lives": "", "classic gap": "50ms",
                                "cabinet name": "Hall; east", "pad 2 name": "Sun"})
        text = web.config.read_text()
        self.assertEqual(text[:text.index("\n[web]")],
                         LAID_OUT.replace("7", "9").replace("Room #1", "Hall; east")
                         .replace("Lives: 3;few", "gap = 50ms\n;few"))
        self.assertTrue(text.endswith("\n\n[pad 2]\nname = Sun\n"))
        web.daemon.wait(name="Hall; east", rounds=9, lives=None)
        self.assertEqual(web.state()["state"], "in force")
        self.assertEqual({file.stat().st_mode & 0o777 for file in web.config.parent.glob("*.ini")},
                         {0o640})

    def test_a_config_that_is_a_link_stays_one_and_its_target_is_edited(self):
        web, target = self.scratch(LAID_OUT), self.folder() / "hall.ini"
        before = web.config.read_text()
        target.write_text(before)
        web.config.unlink()
        web.config.symlink_to(target)
        self.assertEqual(web.admin("sounds/a.wav", wave_file(), "PUT")[0], 200)
        self.assert_saved(web, {"classic steps": "9", "sounds win": "a.wav"})
        self.assertEqual((web.config.readlink(), "=  9" in target.read_text()), (target, True))
        web.daemon.wait(rounds=9)

    def test_a_file_from_windows_keeps_its_text_and_its_line_ends(self):
        web = self.scratch("; caf\u00e9\n" + LAID_OUT)
        text = web.config.read_text()
        for encoding in "utf-16", "cp1252", "utf-8-sig":
            web.config.write_text(text, encoding, newline="\r\n")
            self.assert_saved(web, {"classic steps": "8"})
            self.assertEqual(web.config.read_bytes().decode("utf-8-sig"),
                             text.replace("=  7", "=  8").replace("\n", "\r\n"))

    def test_a_value_stays_one_value_or_is_refused(self):
        web = self.scratch("[cabinet]\nname = a ; b\n")
        for name in ["x ; y", "#1", "'q'", 'say "hi"', " pad ", "a;b", "<b>\u2603"]:
            self.assert_saved(web, {"cabinet name": name})
            web.daemon.wait(name=name)
        for line_break in "\n", "\r", "\u2028", "\x85":
            self.assert_refused(web, {"cabinet name": f"a{line_break}[audio]"}, "one short line")
        self.assert_refused(web, {"cabinet name": "n" * 2000}, "one short line")
        self.assert_refused(web, {"cabinet nam": "n"}, "known section and key")

    def test_a_mistake_has_the_words_of_check_and_its_key_and_is_never_saved(self):
        web = self.scratch(LAID_OUT)
        reply = self.assert_refused(web, {"classic steps": "700", "hours open": "9:00-5:00"}, "")
        self.assertEqual([(each["section"], each["key"]) for each in reply["problems"]],
                         [("classic", "steps"), ("hours", "open")])
        web.config.write_text(LAID_OUT.replace("7", "700"))
        result = run(SIMOND, "--check", "--config", web.config)
        self.assertIn(f":3: {reply['problems'][0]['message']}", result.stderr)

    def test_a_file_that_was_mistyped_on_the_card_can_be_repaired(self):
        web = self.scratch(LAID_OUT)
        web.config.write_text(web.config.read_text().replace("steps", "stesp"))
        self.assertEqual(web.state()["state"], "not read")
        web.daemon.ask("reload")
        until(lambda: web.state()["state"] == "refused")
        self.assert_has(web.form()["problems"][0], error=True, line=3, key=None)
        self.assert_refused(web, {"classic gap": "1ms"}, "stesp")
        self.assert_saved(web, ignore=[2, 3])
        self.assertIn("\n[Classic]\n;   stesp", web.config.read_text())
        web.daemon.wait(faults=[])

    def test_a_file_whose_admin_secret_cannot_be_checked_gives_the_true_cause(self):
        web = self.scratch("[classic]\nsteps = 7\n")
        good = web.config.read_text()
        for text, words in [
            (good.replace("steps", "stesp").replace("listen", "lissen"),
             ":5: unknown key 'lissen'"),
            (good.replace(SECRET, ADMIN), "the same as secret"), ("", "no setting in it"),
            ("\0", "not text"), (good.replace(ADMIN, "another one"), "another admin_secret"),
        ]:
            web.config.write_text(text)
            self.assertIn(words, web.admin("settings")[1]["message"])

    def test_a_change_replaces_only_the_value_that_its_author_saw(self):
        web = self.scratch(LAID_OUT)
        stale = web.form()["revision"]
        self.assert_saved(web, {"classic steps": "9"})
        self.assert_refused(web, {"classic lives": "2"}, "changed elsewhere", 409, revision=stale)
        self.assert_saved(web, {"classic lives": "2"}, was="3", revision=stale)
        reply = self.assert_refused(web, {"classic steps": "2"}, "changed elsewhere", 409, was="7")
        self.assertEqual(reply["conflicts"], [{"section": "classic", "key": "steps", "value": "9"}])
        self.assert_saved(web, {"classic steps": "9"}, was="7")
        self.assert_refused(web, None, "only the fields", undo=True)
        web.daemon.wait(rounds=9, lives=2)

    def test_a_secret_cannot_be_guessed_by_what_a_change_says_it_was(self):
        web = self.scratch()
        replies = [self.assert_refused(web, {"web secret": "another one"}, "", 409, was=guess,
                                       revision=1) for guess in (SECRET, "a wrong guess")]
        self.assertEqual(replies[0], replies[1])

    def test_saves_of_different_keys_at_one_moment_are_all_kept(self):
        web = self.scratch()
        with ThreadPoolExecutor() as pool:
            codes = list(pool.map(lambda pad: web.save({f"pad {pad} name": f"Name{pad}"}, was="",
                                                       revision=1)[0], (1, 2)))
        self.assertEqual((codes, web.config.read_text().count("= Name")), ([200, 200], 2))

    def test_a_sound_replaces_no_other_and_stays_while_it_is_in_force(self):
        web = self.scratch(SHORT_GAME)
        names = [web.admin(f"sounds/{name}", wave_file(), "PUT")[1]["name"]
                 for name in ("Win.wav", "win.wav", "Win.wav")]
        self.assertEqual(names, ["Win.wav", "win (2).wav", "Win (3).wav"])
        self.assert_saved(web, {"sounds win": "Win.wav"})
        web.daemon.ask("start")
        self.assert_saved(web, {"sounds win": ""})
        self.assertEqual(web.admin("sounds/Win.wav", None, "DELETE")[0], 409)

    def test_a_sound_whose_channels_cancel_is_refused(self):
        with io.BytesIO() as file, wave.open(file, "wb") as sound:
            sound.setparams((2, 2, 8000, 0, "NONE", ""))
            sound.writeframes(array.array("h", [9000, -9000, -9000, 9000] * 500))
            code, reply = self.scratch().admin("sounds/a.wav", file.getvalue(), "PUT")
        self.assertEqual((code, "cancel each other" in reply.get("message", "")), (400, True))

    def test_a_change_waits_for_the_game_and_says_so(self):
        web = self.scratch(SHORT_GAME)
        web.daemon.ask("start")
        self.assert_saved(web, {"cabinet name": "Later"})
        self.assertEqual(web.state()["state"], "waits")
        self.assertNotEqual(web.daemon.status()["name"], "Later")
        web.daemon.ask("reset")
        web.daemon.wait(name="Later")
        self.assertEqual(web.state()["state"], "in force")

    def test_a_change_of_wiring_is_confirmed_first_with_the_diagram(self):
        web = self.scratch()
        for pin in "GPIO4", "GPIO4 active-low":
            reply = self.assert_refused(web, {"outputs win": pin}, "confirm", 409)
            self.assertRegex(reply["wiring"], "win.*GPIO4|GPIO4.*win")
            self.assert_saved(web, {"outputs win": pin}, confirmed=True)
        self.assert_saved(web, {"display driver": "ht16k33"}, confirmed=True)
        self.assert_refused(web, {"display bus": "3"}, "confirm", 409)

    def test_no_edit_locks_its_author_out(self):
        web = self.scratch()
        self.assert_refused(web, {"web admin_secret": ""}, "never be opened again")
        self.assert_refused(web, {"web admin_secret": SECRET}, "same as secret")
        for address in "off", "127.0.0.1:1", "0.0.0.0:1":
            self.assert_refused(web, {"web listen": address}, "cut you off")
        self.assert_saved(web, {"web admin_secret": "another one", "cabinet name": "New"})
        until(lambda: web.admin("settings/state")[0] == 401)
        web.admin_secret = "another one"
        self.assertEqual(web.admin("settings")[0], 200)

    def test_a_new_secret_has_at_least_8_characters_and_an_old_short_one_may_stay(self):
        web = self.scratch()
        for key in "secret", "admin_secret":
            for short in "a", "1234567", "\u00e9" * 7:
                self.assert_refused(web, {f"web {key}": short}, "at least 8 characters")
        web.config.write_text(web.config.read_text().replace(SECRET, "\u00e9" * 4))
        self.assertIn("at least 8", run(SIMOND, "--check", "--config", web.config).stderr)
        self.assert_saved(web, {"classic steps": "5"})
        self.assert_saved(web, {"web secret": "12345678"})

    def test_the_network_cannot_name_a_command_or_any_file_but_can_keep_roots_own(self):
        elsewhere = self.folder() / "win.wav"
        elsewhere.write_bytes(wave_file())
        web = self.scratch(f"[audio]\ndevice = null\n[sounds]\nwin = {elsewhere}\n")
        (web.config.parent / "link.wav").symlink_to(web.config)
        for name, value in [
            ("audio device", "file:|true,raw"), ("audio device", "default"),
            ("sounds loss", str(elsewhere)), ("sounds loss", "simon.ini"),
            ("sounds loss", "../a.wav"), ("pad 2 sound", "absent.wav"), ("sounds win", "link.wav"),
            ("mqtt ca_file", "simon.ini"), ("pixels device", "/dev/null"),
            ("input 1 device", "/dev/input/../null"),
        ]:
            reply = self.assert_refused(web, {name: value}, "", confirmed=True)
            self.assertEqual(f"{reply['section']} {reply['key']}", name)
        self.assert_saved(web, {"audio device": "none", "sounds win": ""})
        self.assert_saved(web, {"audio device": "null", "sounds win": str(elsewhere)})
        self.assertIn("device = null", web.config.read_text())
        self.assert_saved(web, {"sounds win": ""})
        elsewhere.unlink()
        self.assert_refused(web, {"sounds win": str(elsewhere)}, "no such sound")

    def test_no_secret_is_sent_back_and_a_new_broker_needs_its_password_again(self):
        web = self.scratch(LAID_OUT + SECRETS)
        form, (_, copy) = web.form(), web.admin("simon.ini")
        self.assertIsNone(field(form, "mqtt password")["value"])
        refusal = self.assert_refused(web, {"mqtt broker": "new.invalid"}, "password again")
        for secret in "hunter2", SECRET, ADMIN:
            self.assertNotIn(secret, json.dumps([form, refusal]) + copy)
        self.assert_saved(web, {"mqtt broker": "new.invalid", "mqtt password": "hunter2mqtt"})
        web.config.write_text(web.config.read_text().replace("= new.", "= mqtt://bob:hunter2@"))
        self.assertNotIn("hunter2", json.dumps([web.form(), web.admin("simon.ini")]))

    def test_the_download_has_the_settings_and_no_comment_or_ignored_line(self):
        web = self.scratch(LAID_OUT + "[mqtt]\n; pasword = abc123\n; broker = mqtt://bob:abc123@a\n"
                           "user = bob ; with abc123\n")
        copy = web.admin("simon.ini")[1]
        self.assertEqual(copy.replace("\r\n", "|"),
                         '[classic]|steps = 7|lives = 3||[cabinet]|name = "Room #1"||[mqtt]|'
                         f"user = bob||[web]|listen = 127.0.0.1:{web.port}||[audio]|device = none|")

    def test_many_changes_to_a_long_file_take_little_work(self):
        web = self.scratch("[pad 1]\n" * 3000 + ";\n" * 7000)
        # Reading the file again for each change needs far more processor time than this.
        resource.prlimit(web.process.pid, resource.RLIMIT_CPU, (10, 10))
        changes = [{"section": f"pad {n % 4 + 1}", "key": "name", "value": f"a;{n} #" * (n % 3)}
                   for n in range(400)]
        self.assertEqual(web.admin("settings", {"revision": web.state()["revision"],
                                                "changes": changes})[0], 200)
        self.assertEqual(field(web.form(), "pad 3 name")["value"], "a;398 #a;398 #")

    def test_a_new_pin_loses_the_comment_that_gave_the_old_ones_place(self):
        web = self.scratch("[outputs]\nwin = GPIO4    ; header pin 7\n")
        self.assert_saved(web, {"outputs win": "GPIO20"}, confirmed=True)
        self.assertIn("\nwin = GPIO20\n", web.config.read_text())

    def hold_folder(self, web):
        """Keeps simon-admin waiting, until the standard input of the result is closed."""
        holder = self.enterContext(subprocess.Popen(
            ["flock", web.config.parent, "sh", "-c", "echo; read _"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        holder.stdout.readline()
        return holder

    def test_an_old_secret_ends_at_once_while_a_job_runs_and_a_body_is_on_its_way(self):
        web = self.scratch()
        holder = self.hold_folder(web)
        slow = []
        for method, path, secret, length in [("GET", "settings", ADMIN, 0),
                                             ("POST", "command", SECRET, len("solve")),
                                             ("POST", "backup", ADMIN, len("solve"))]:
            slow.append(web.connection())
            self.addCleanup(slow[-1].close)
            slow[-1].request(method, f"/api/{path}", headers={"Authorization": f"Bearer {secret}",
                                                              "Content-Length": length})
        self.assertEqual(web.ask("/api/status")[0], 200)
        before = web.daemon.ask("config")["revision"]
        web.config.write_text(web.config.read_text().replace("horse", "zebra"))
        web.daemon.ask("reload")
        until(lambda: web.daemon.ask("config")["revision"] != before)
        self.assertEqual(web.ask("/api/command", "solve")[0], 401)
        for connection in slow[1:]:
            connection.send(b"solve")
            self.assertEqual(connection.getresponse().status, 401)
        self.assertFalse(web.daemon.status()["won"])
        holder.stdin.close()

    def test_a_slow_job_delays_no_other_request(self):
        web = self.scratch()
        holder = self.hold_folder(web)
        waiting = web.connection()
        self.addCleanup(waiting.close)
        waiting.request("GET", "/api/settings", headers={"Authorization": f"Bearer {ADMIN}"})
        self.assertEqual(web.ask("/api/command", "coin", secret=ADMIN)[0], 200)
        holder.stdin.close()
        self.assertEqual(waiting.getresponse().status, 200)

    def test_with_a_stalled_daemon_it_does_not_claim_that_the_change_is_in_force(self):
        web = self.scratch()
        with stalled(web.daemon.process):
            self.assertEqual(web.state()["state"], "unknown")

    def test_play_offers_settings_on_a_copy_of_the_owners_config(self):
        own = self.folder() / "own.ini"
        own.write_text(LAID_OUT + "[audio]\ndevice = none\n")
        for flags, steps in [([], ""), (["--config", own], "7")]:
            with subprocess.Popen([SIMONCTL, "play", "--web", *flags], stdout=subprocess.PIPE,
                                  env={}, text=True) as play:
                try:
                    web = ScratchWeb(self.folder(), self.daemon(None))
                    port, web.admin_secret = re.search(r":(\d+)/#(\w+)",
                                                       play.stdout.readline()).groups()
                    web.port = int(port)
                    self.assertEqual(field(web.form(), "classic steps")["value"], steps)
                    self.assert_saved(web, {"cabinet name": "Mine"})
                    until(lambda: web.admin("status")[1].get("name") == "Mine")
                finally:
                    play.terminate()
        self.assertNotIn("Mine", own.read_text())

    def test_the_helper_checks_each_request_itself(self):
        web = self.scratch()
        before, revision = web.config.read_text(), web.state()["revision"]

        def ask(body, **fields):
            header = {"operation": "save-config", "secret": ADMIN, "size": len(body),
                      "revision": revision, **fields}
            return json.loads(run(BIN / "simon-admin", "--scratch", web.config,
                                  input=f"{json.dumps(header)}\n{body}").stdout)

        good = before + "; edited\n"
        for body, fields, words in [
            (good, {"secret": SECRET}, "admin_secret"), (good, {"secret": ""}, "admin_secret"),
            (good, {"revision": 1}, "changed elsewhere"), (good, {"size": 70000}, "larger"),
            (good, {"size": len(good) + 1}, "only a part"), (good + "bad", {}, "not a setting"),
            (good, {"operation": "run"}, "not an operation"),
            (before.replace("device = none", "device = file:x"), {}, "not a sound card"),
            ("key", {"operation": "store-sound", "name": "simon-ssh.txt"}, "plain name"),
            ("", {"operation": "delete-sound", "name": "simon.ini"}, "plain name"),
            ("", {"operation": "set-time", "time": 5}, "cannot be right"),
            ("name = a", {"operation": "save-wifi"}, "only the card image"),
        ]:
            self.assertIn(words, ask(body, **fields)["message"])
            self.assertEqual(web.config.read_text(), before)
        self.assertEqual(ask(good), {"ok": True})
        web.config.write_text("")
        self.assertIn("admin_secret", ask("", secret="", operation="describe")["message"])
