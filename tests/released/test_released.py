"""
Checks the programs against what each release made public. Later releases may add fields and words,
but what is here keeps working. Each folder holds what that release wrote or accepted.
"""

import csv
import json
import re
import shutil
from pathlib import Path
from urllib.parse import quote

from daemon.test_hours import clock_at
from harness import SIMONCTL, SIMOND, SOURCE, check_each, run, settings, until
from web import ADMIN, SECRET, WebCase, events, wave_file

HERE = Path(__file__).parent
KEY = r"\[(.*)\]", r"(\w+) = (.*)"
# These fields must stay, but their values depend on the wording, the machine or the date.
FREE_FIELDS = {"prompt", "message", "detail", "folder", "days"}
# A restore keeps the cabinet's own values of these fields.
OVERRIDES = {"latched", "won", "win_id", "arming", "armed_closed", "slept_at", "woken_at"}
NOT_IN_STATS = OVERRIDES - {"latched"} | {
    "origin", "config_volume", "clears", "win_unconfirmed", "resume_game", "resume_round",
    "reserved", "periods", "period_start", "best_today", "best_date"}
# The stored files were made with these settings, and last written an hour before NOW.
VENUE = ("[outputs]\nwin_hold = until-reset\n[audio]\ndevice = none\n"
         "[hours]\nopen = 09:00-18:00\ntimezone = Europe/London\n[cabinet]\ncoins_per_game = 1\n")
NOW = "2027-01-05 08:00:00"


def cut_to(old, new):
    """Returns `new` without the fields, words and named items that were added after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: value if key in FREE_FIELDS and type(new[key]) is type(value)
                else cut_to(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and old and isinstance(old[0], dict):
        label = next((key for key in ("name", "id") if key in old[0]), None)
        if not label:
            return list(map(cut_to, old, new)) + new[len(old):]
        named = {item[label]: item for item in new}
        return [cut_to(item, named.get(item[label])) for item in old]
    if isinstance(old, list) and old and isinstance(old[0], str):
        return [word for word in new if word in old]
    return new


def without(fields, *names):
    return {key: value for key, value in fields.items() if key not in names}


def coin_in_service(old, new):
    if old.get("mode") == "service" and "accepts" in old:
        return {**old, "accepts": [word for word in old["accepts"] if word != "coin"]}
    return old


def score_on_digits(old, new):
    shows_score = new.get("last_score") is not None and new["phase"] == "idle"
    return without(old, "digits") if shows_score else old


def one_set_of_books(old, new):
    lifetime = ["coins", "spent", "tickets_earned", "tickets_paid", "tickets_by_hand"]
    is_upgraded = "books" in old and old["books"]["coins"] != old.get("lifetime_coins")
    return {**old, "books": without(old["books"], *lifetime)} if is_upgraded else old


def stored_records(old, new):
    return without(old, "records") if "folder" in old else old


def no_undo_request(old, new):
    if "has_previous" in old.get("fields", []):
        return {**old, "fields": [name for name in old["fields"] if name != "has_previous"]}
    return old


def early_answer_by_default(old, new):
    changed = ("classic", "early_answer")
    return {**old, changed: "yes"} if old.get(changed) == "default" else old


# Each function turns an old reply into what is now expected. Beside it are the first words of the
# upgrade step in debian/changelog that allows this.
EXCEPTIONS = {
    '"coin" in service mode is refused': coin_in_service,
    "After a game, the digits keep its score": score_on_digits,
    "[classic] early_answer is now yes by default": early_answer_by_default,
    "The books now also hold what was counted before 1.2": one_set_of_books,
    "records.json and the backup are now version 2": stored_records,
    'POST /api/settings no longer takes "undo"': no_undo_request,
}


def read_lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def describe(response):
    """Returns an HTTP response in the form that http.jsonl has."""
    reply = {"status": response.status, "type": response.headers["Content-Type"]}
    if reply["type"] == "text/event-stream":
        return {**reply, "fields": sorted(next(events(response)))}
    if reply["type"] == "application/json":
        return {**reply, "fields": sorted(json.load(response))}
    if reply["type"] == "application/octet-stream":
        return reply
    text = response.read().decode()
    return {**reply, "text": text, "fields": text.split("\r\n")[0].split(",")}


class Released(WebCase):
    def released(self, pattern):
        """Returns the matching files of every release. There must be at least one."""
        files = sorted(HERE.glob(f"[0-9]*/{pattern}"))
        self.assertTrue(files, pattern)
        return files

    def assert_kept(self, old, new, where):
        for exception in EXCEPTIONS.values():
            old = exception(old, new) if isinstance(old, dict) and isinstance(new, dict) else old
        self.assertEqual(cut_to(old, new), old, where)

    def start(self, daemon, utc=NOW):
        """Starts or restarts the daemon, and waits until it has read its records."""
        daemon.stop()
        daemon.start(env=clock_at(utc))
        until(lambda: daemon.status()["mode"] not in ("selftest", "loading"))
        return daemon

    def test_each_exception_is_an_upgrade_step_of_the_changelog(self):
        for step in EXCEPTIONS:
            self.assertIn(f"  * {step}", (SOURCE / "debian/changelog").read_text())

    def test_an_empty_config_that_was_in_force_is_still_accepted(self):
        for folder in self.released("defaults"):
            daemon = self.on_search_path(folder)
            daemon.state.mkdir()
            shutil.copy(folder / "last-good.ini", daemon.state)
            self.assertNotIn("E1", self.start(daemon).faults())

    def test_a_config_that_is_now_refused_leaves_the_last_good_one_playing(self):
        for folder in self.released("refused"):
            daemon = self.on_search_path(folder)
            daemon.state.mkdir()
            shutil.copy(folder / "last-good.ini", daemon.state)
            # The second start reads the last-good.ini that the first one left.
            for wins in 1, 2:
                self.start(daemon, "2027-01-05 23:00:00")
                self.assertIn("the last good config is used", daemon.fault("E1"))
                daemon.ask("coin")
                daemon.ask("coin")
                daemon.win()
                self.assertEqual(daemon.ask("stats")["games"]["classic"]["wins"], wins)
            # The stored hours are 09:00-05:00 in EST, so 07:00 there is outside them.
            self.assertEqual(self.start(daemon, "2027-01-06 12:00:00").wait()["mode"], "asleep")

    def cabinet(self, state=None, config=VENUE, utc=NOW):
        daemon = self.daemon(config, "--virtual")
        if state:
            shutil.copytree(state, daemon.state)
        return self.start(daemon, utc)

    def assert_holds(self, daemon, records, days, where):
        """Checks that the stats, the status and a new backup have all of the records and days."""
        entries = records.get("recent", {}).get("kind", [])
        records = without(records, "version", "today", "unfiled", "checksum", "restore_ids",
                          "recent")
        stats = without(records, *NOT_IN_STATS)
        stats["games"] = {name: without(game, *NOT_IN_STATS)
                          for name, game in records["games"].items()}
        self.assert_kept(stats, daemon.ask("stats"), where)
        self.assert_has(daemon.status(), faults=[], credits=records["credits"],
                        tickets_owed=records.get("tickets_owed", 0), volume=records["volume"],
                        latched=records["latched"], won=records["latched"])
        backup = json.loads(daemon.ctl("backup").stdout)
        kept = records.keys() & (OVERRIDES | {"win_unconfirmed", "resume_round"})
        self.assert_kept({key: records[key] for key in kept}, backup["records"], where)
        self.assert_kept(without(records.get("periods", {}), "number"),
                         backup["records"]["periods"], where)
        # Each power-on adds an entry at the front, and the oldest falls off.
        self.assertIn(str(entries[:15])[1:-1], str(backup["records"]["recent"]["kind"]), where)
        if days:
            self.assert_kept([without(day, "version") for day in days], backup["days"], where)

    def assert_history(self, daemon, file):
        self.assert_csv(daemon.ctl("days", "--csv").stdout, file)

    def assert_csv(self, text, file):
        old, new = (list(csv.DictReader(each.splitlines())) for each in (file.read_text(), text))
        self.assertEqual([list(row.items())[:len(old[0])] for row in new],
                         [list(row.items()) for row in old], file)

    def test_each_example_means_what_it_meant(self):
        for example in self.released("examples/*.ini"):
            result = run(SIMOND, "--check", "--config", example)
            self.assertEqual(result.returncode, 0, result.stderr)
            old = settings(example.with_suffix(".check").read_text(), *KEY)
            defaults = old.keys() - settings(example.read_text(), *KEY).keys()
            if ("classic", "early_answer") in defaults:
                old["classic", "early_answer"] = "default"
            self.assert_kept(old, settings(result.stdout, *KEY), example)

    def test_the_stored_files_open_whole_and_are_saved_whole(self):
        def check(state):
            records = json.loads((state / "records.json").read_text())
            days = [day for file in state.glob("days.jsonl") for day in read_lines(file)]
            days += [records["today"]] if "today" in records else []
            daemon = self.cabinet(state)
            self.assert_holds(daemon, records, days, state)
            # A change makes this version write the records in its own format.
            daemon.ask("volume 5")
            self.assert_holds(self.start(daemon), {**records, "volume": 5}, days, state)
        check_each(check, [(state,) for state in self.released("state")])

    def test_the_stored_history_gives_the_same_csv(self):
        for file in self.released("simon-days.csv"):
            self.assert_history(self.cabinet(file.parent / "state"), file)

    def test_the_stored_periods_give_the_same_csv(self):
        for file in self.released("simon-periods.csv"):
            daemon = self.cabinet(file.parent / "state", VENUE + "name = The Crown")
            self.assert_csv(daemon.ctl("periods", "--csv").stdout, file)

    def test_the_stored_overrides_still_hold(self):
        daemon = self.cabinet(HERE / "1.1.0/state", VENUE + "enabled = no")
        self.assert_has(daemon.status(), enabled=True, hours="closed", mode="play", win_output=True)
        daemon = self.cabinet(HERE / "1.1.0/state-asleep", utc="2027-01-04 14:00:00")
        self.assert_has(daemon.status(), enabled=False)
        self.assert_has(daemon.ask("enable"), hours="open", mode="asleep")

    def test_each_backup_restores_whole(self):
        for file in self.released("simon-backup.json"):
            backup, daemon = json.loads(file.read_text()), self.cabinet()
            result = daemon.ctl("restore", file)
            self.assertEqual(result.returncode, 0, result.stderr)
            daemon.wait(credits=backup["records"]["credits"])
            records = {**without(backup["records"], "recent"), **dict.fromkeys(OVERRIDES, 0),
                       "restores": backup["records"].get("restores", 0) + 1}
            self.assert_holds(daemon, records, backup["days"], file)
            self.assert_holds(self.start(daemon), records, backup["days"], file)
            self.assert_history(daemon, file.with_name("simon-days.csv"))

    def test_the_formats_with_a_ledger_open_whole_and_their_restore_can_be_undone(self):
        for stored in self.released("stored"):
            stats = json.loads(stored.with_name("stats.json").read_text())
            config = VENUE + "name = The Crown"
            daemon, new = self.cabinet(stored, config), self.cabinet(config=config)
            new.ctl("restore", stored.with_name("backup.json")).check_returncode()
            for each in daemon, new:
                self.assert_kept(without(stats, "restores", "latched"), each.ask("stats"), stored)
                self.assert_history(each, stored.with_name("days.csv"))
                periods = each.ctl("periods", "--csv").stdout
                self.assert_csv(periods, stored.with_name("periods.csv"))
            daemon.ctl("undo-restore").check_returncode()
            self.assert_has(daemon.ask("stats"), restores=0, lifetime_coins=1257)

    def test_the_last_good_config_means_what_it_meant(self):
        for stored in self.released("state/last-good.ini"):
            self.assert_kept(settings(stored.read_text(), *KEY),
                             settings(run(SIMOND, "--check", "--config", stored).stdout, *KEY),
                             stored)

    def test_every_flag_and_word_is_still_offered(self):
        def words(text):
            return set(re.findall(r"(?m)--[a-z]+|(?<=^  )[a-z]+", text))
        for program in [SIMOND, SIMONCTL]:
            for file in self.released(f"{Path(program).name}.help"):
                self.assertLessEqual(words(file.read_text()), words(run(program, "--help").stdout))

    def test_exit_codes(self):
        daemon, faulty = self.virtual(), self.virtual("[audio]\ndevice = no_such_card")
        faulty.fault("E3")
        nowhere = self.folder() / "nothing"
        for code, *command in [
            (0, SIMOND, "--version"), (0, SIMOND, "--safe", "--socket", nowhere),
            (0, SIMOND, "--wiring", "--config", daemon.config), (64, SIMOND, "--bogus"),
            (64, SIMOND, "--check", "--wiring"), (73, *daemon.command, "--verbose"),
            (78, SIMOND, "--config", nowhere), (78, *self.daemon("junk", "--virtual").command),
            (0, SIMONCTL, "--version"), (0, SIMONCTL, "--socket", daemon.path, "--json", "status"),
            (1, SIMONCTL, "--socket", faulty.path, "status"),
            (1, SIMONCTL, "--socket", daemon.path, "interrupt"),
            (64, SIMONCTL, "--socket", daemon.path, "tap", "9"),
            (64, SIMONCTL, "--socket", daemon.path, "status\nstart"),
            (69, SIMONCTL, "--socket", nowhere, "status"),
        ]:
            self.assertEqual(run(*command).returncode, code, command)

    def test_the_transcript_replays(self):
        def replay(file):
            daemon = self.virtual(file.with_suffix(".ini").read_text())
            daemon.wait(mode="play")
            client, watcher = self.client(daemon), self.client(daemon, "watch")
            steps = read_lines(file)
            known = {step["event"]["event"] for step in steps if "event" in step}
            for line, step in enumerate(steps, 1):
                if "until" in step:
                    daemon.wait(**step["until"])
                elif "request" in step:
                    self.assert_kept(step["reply"], client.ask(step["request"]), f"{file}:{line}")
                else:
                    event = next(event for event in iter(watcher.read, None)
                                 if event["event"] in known)
                    self.assert_kept(step["event"], event, f"{file}:{line}")
        check_each(replay, [(file,) for file in self.released("transcript.jsonl")])

    def test_each_http_route_has_the_same_access_and_the_same_reply(self):
        def send(web, secret):
            # A link carries the secret in its path, and the API in a header.
            path = step["path"].replace("SECRET", quote(secret or "wrong"))
            return web.open(path, step.get("body"), secret if path == step["path"] else None,
                            step["method"])
        for file in self.released("http.jsonl"):
            daemon = self.virtual()
            daemon.wait(mode="play")
            web, read_only = self.web(daemon), self.web(daemon, "links = yes")
            for line, step in enumerate(read_lines(file), 1):
                if "until" in step:
                    daemon.wait(**step["until"])
                    continue
                with send(web, None) as stranger, send(read_only, None) as watcher:
                    self.assertEqual({"without the secret": stranger.status,
                                      "with no secret set": watcher.status}, step["access"],
                                     f"{file}:{line}")
                with send(web, SECRET) as response:
                    self.assert_kept(step["reply"], describe(response), f"{file}:{line}")

    def send_to_settings(self, web, step, secret, release):
        """Sends a step of settings.jsonl. A word in capitals stands for what it names."""
        body = step.get("body")
        if isinstance(body, dict) and body.get("undo"):
            # The upgrade step: send the change that takes the save back.
            body = {**without(body, "undo"),
                    "changes": [{"section": "classic", "key": "steps", "was": "8", "value": ""}]}
        if isinstance(body, dict):
            body = json.dumps(body).replace('"REVISION"', str(web.state()["revision"]))
        elif body:
            body = wave_file() if body == "SOUND" else (release / "simon-backup.json").read_bytes()
        return web.open(step["path"], body, secret, step["method"])

    def test_each_route_of_settings_has_the_same_access_and_the_same_reply(self):
        for file in self.released("settings.jsonl"):
            web = self.scratch()
            for line, step in enumerate(read_lines(file), 1):
                with self.send_to_settings(web, step, SECRET, file.parent) as response:
                    self.assertEqual(response.status, step["with the secret"], f"{file}:{line}")
                with self.send_to_settings(web, step, ADMIN, file.parent) as response:
                    self.assert_kept(step["reply"], describe(response), f"{file}:{line}")
                self.assert_kept(step["status"], web.daemon.status(), f"{file}:{line}")

    def test_the_form_of_settings_has_each_field_that_it_had(self):
        fields = {(each["section"], each["key"]): each for each in self.scratch().form()["fields"]}
        for file in self.released("settings-form.json"):
            for old in json.loads(file.read_text()):
                self.assert_kept(old, fields[old["section"], old["key"]], file)
