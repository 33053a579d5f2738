"""simonctl days and backup, and the forms in which a backup is read."""

import contextlib
import datetime
import json
import sqlite3

from harness import SHORT_GAME, SOURCE, Case, check_each, until

PAID = SHORT_GAME + "[cabinet]\ncoins_per_game = 1\n[outputs]\nwin_hold = until-reset\n"
SAMPLE = SOURCE / "tests/released/1.1.0/sample-backup.json"


def busy_days(count, games=("classic", "grid", "=1+1")):
    """Returns that many lines of days.jsonl, which end with 2025."""
    return "".join(json.dumps({
        "version": 1, "date": str(datetime.date(2026, 1, 1) - datetime.timedelta(age)), "id": age,
        "clock_set": True, "coins": 7, "minutes_awake": 540, "faults": 0b100100,
        "games": {game: {"plays": 3, "wins": 1, "best": 8, "points": 10} for game in games},
    }) + "\n" for age in range(count, 0, -1))


def recent_days(count):
    """A busy day each weekend."""
    dates = [datetime.date.today() - datetime.timedelta(age) for age in range(count, 0, -1)]
    return "".join(json.dumps({
        "version": 1, "date": str(date), "id": date.toordinal(), "clock_set": True,
        "games": {"classic": {"plays": 30 + date.day * 7 % 23 + 60 * (date.weekday() > 4)}},
    }) + "\n" for date in dates)


class History(Case):
    def played(self, coins):
        daemon = self.virtual(PAID)
        for _ in range(coins):
            daemon.ask("coin")
        daemon.win()
        return daemon

    def saved(self, text, encoding="utf-8"):
        file = self.folder() / "backup.json"
        file.write_text(text, encoding)
        return file

    def wins(self, daemon):
        return sum(int(row["wins"] or 0) for row in daemon.days())

    def test_two_years_have_a_row_for_each_day_and_game_and_the_columns_add_up(self):
        daemon = self.virtual("[cabinet]\nname = Hall\ncoin_value = 0.50 EUR")
        daemon.import_days(busy_days(731))
        lines = daemon.ctl("days", "--csv").stdout.splitlines()
        self.assertEqual(lines[:3],
                         ["date,clock,game,plays,wins,best,mean,coins,hours_awake,faults,solves,"
                          "hints,credits_spent,cabinet,amount,currency,free_credits",
                          '2024-01-01,set,classic,3,1,8,3.33,7,9.0,E3 E6,0,0,0,"Hall",3.50,EUR,',
                          '2024-01-01,set,grid,3,1,8,3.33,,,,,,0,"Hall",,,'])
        self.assertEqual(len(lines), 1 + 2 * 731 + 1)
        self.assertRegex(daemon.ctl("days").stdout, r"2025-12-31 set +grid +3 +1 +8 +3.33")
        self.assertEqual(json.loads(daemon.ctl("--json", "days").stdout)["days"][0]["coins"], 7)

    def test_a_day_with_a_date_before_1970_is_in_the_report_and_the_backup(self):
        daemon = self.virtual().import_days(busy_days(1).replace("2025-", "1925-"))
        self.assertIn("1925-12-31", daemon.ctl("days").stdout)
        self.assertIn("1925-12-31", daemon.ctl("backup").stdout)

    def test_a_backup_holds_each_day_exactly(self):
        game = {"plays": 2 ** 53, "wins": 0, "points": 10, "credits_spent": 9, "scores": [0, 7],
                "best": 1, "timed_plays": 0, "play_ms": 100}
        old = {"version": 1, "id": 1, "date": "2020-02-29", "clock_set": False, "coins": 3,
               "solves": 0, "minutes_awake": 60, "faults": 4, "games": {}}
        new = {**old, "id": 2, "clock_set": True, "hints": 0, "free_credits": 1,
               "games": {"classic": game, "span": {**game, "scores": []}},
               "by_preset": [{"preset": 'Z\u00e9 "1" \\', "game": "classic", **game},
                             {"preset": "normal", "game": "span", **game, "scores": []}]}
        daemon = self.virtual().import_days(f"{json.dumps(old)}\n{json.dumps(new)}\n")
        self.assertEqual(json.loads(daemon.ctl("backup").stdout)["days"][:2],
                         [{**old, "between": [0, 18321]}, new])

        with contextlib.closing(sqlite3.connect(daemon.state / "history.db")) as damaged, damaged:
            damaged.execute("UPDATE games SET preset = CAST(x'ff' AS TEXT) WHERE game = 'classic'")
        day = json.loads(daemon.ctl("backup").stdout)["days"][1]
        self.assertEqual([row["preset"] for row in day["by_preset"]], ["?", "normal"])

    def test_a_day_that_a_power_cut_has_left_unfiled_too_counts_once(self):
        daemon = self.played(1)
        daemon.stop()
        before = {file: file.read_text() for file in daemon.state.glob("records.json*")}
        for _ in range(2):
            self.assertEqual(self.wins(daemon.start()), 1)
            until(lambda: '"unfiled":[]' in (daemon.state / "records.json").read_text()
                  and (daemon.state / "history.db").exists())
            self.assertEqual(self.wins(daemon), 1)
            daemon.stop()
            for file, text in before.items():
                file.write_text(text)

    def test_an_import_takes_the_latest_version_of_each_day_and_keeps_the_old_file(self):
        first, second = busy_days(2, ["classic"]).splitlines(True)
        earlier = first.replace('"wins": 1', '"wins": 0')
        for text, wins, damaged in [(earlier + first + earlier + second.rstrip(), 2, ""),
                                    (first + second[:40], 1, ""),
                                    ("rubbish\n" + first, 1, "1 damaged lines")]:
            daemon = self.virtual().import_days(text)
            self.assertEqual(self.wins(daemon), wins)
            self.assertEqual(daemon.ctl("days").stderr[10:25], damaged)
            self.assertEqual((daemon.state / "days.jsonl.imported").read_text(), text)

    def test_a_damaged_history_is_set_aside_and_stops_no_game_and_moves_no_lock(self):
        def check(damage):
            daemon = self.played(3).import_days(busy_days(300))
            daemon.ask("solve")
            backup, days = self.saved(daemon.ctl("backup").stdout), daemon.days()
            daemon.stop()
            file = daemon.state / "history.db"
            damaged = damage(file.read_bytes())
            file.write_bytes(damaged)
            self.assertIn("daily history was damaged", daemon.start().fault("E6"))
            self.assert_has(daemon.status(), latched=True, win_output=True, credits=2)
            self.assertEqual((daemon.state / "history.db.bad").read_bytes(), damaged)
            self.assertEqual(daemon.ctl("restore", backup).stderr, "")
            daemon.wait(faults=[], credits=2, mode="play")
            self.assertEqual([row["coins"] for row in daemon.days()],
                             [row["coins"] for row in days])
        check_each(check, [(lambda good: b"",), (lambda good: good[:9000],),
                           (lambda good: b"rubbish" * 999,),
                           (lambda good: good[:-9000] + bytes(9000),)])

    def test_a_history_of_a_newer_version_is_left_alone(self):
        daemon = self.played(1).import_days(busy_days(2))
        daemon.stop()
        file = daemon.state / "history.db"
        with contextlib.closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 2")
        newer = file.read_bytes()
        self.assertIn("a newer simond wrote", daemon.start().fault("E6"))
        self.assertEqual((daemon.ctl("days").returncode, file.read_bytes()), (1, newer))

    def test_a_fault_in_a_short_run_with_no_play_is_in_the_history(self):
        daemon = self.virtual("[audio]\ndevice = no_such_card")
        daemon.fault("E3")
        daemon.stop()
        daemon.config.write_text("[audio]\ndevice = none")
        self.assertEqual([row["faults"] for row in daemon.start().days()], ["E3"])

    def test_a_backup_moves_everything_but_a_latched_win_to_another_cabinet(self):
        old, new = self.played(3), self.virtual(PAID)
        old.ask("volume 35")
        old.ask("solve")
        file = self.saved(old.ctl("backup").stdout.replace("\n", "\r\n"), "utf-8-sig")
        self.assertEqual(new.ctl("restore", file).returncode, 0)
        new.wait(credits=2, volume=35, latched=False)
        new.kill()
        self.assertEqual(new.start().ask("stats"),
                         {**old.ask("stats"), "latched": False, "restores": 1})
        self.assertEqual(new.ctl("restore", file).returncode, 0)
        self.assertEqual(new.days(), old.days())

    def test_a_long_backup_is_read_as_any_editor_or_shell_saves_it(self):
        old = self.virtual()
        old.import_days(busy_days(300))
        backup = {**json.loads(old.ctl("backup").stdout), "note": 1.5, "more": None}
        for encoding, options in [("utf-16", {"indent": "\t"}), ("utf-8", {"sort_keys": True}),
                                  ("utf-8-sig", {"separators": (",", ":")})]:
            new = self.virtual()
            result = new.ctl("restore", self.saved(json.dumps(backup, **options), encoding))
            self.assertEqual((result.stderr, new.days()), ("", old.days()), encoding)

    def test_a_bad_backup_changes_nothing_and_the_error_says_why(self):
        daemon = self.played(2)
        good, before = daemon.ctl("backup").stdout, daemon.ask("stats")
        huge = self.saved("")
        with huge.open("wb") as file:
            file.truncate(1 << 30)
        for file, words in [
            (self.saved(good[:-30]), "cut short"), (self.saved(""), "cut short"),
            (self.saved("[]"), "not a backup"), (self.saved("\0" * 99), "not text"),
            (daemon.state / "records.json", "not a cabinet's backup"), (huge, "at most 128 MiB"),
            (self.saved(good.replace('"version": 2', '"version": 3', 1)), "newer version"),
            (self.saved(good.replace('"credits": 1', '"credits": -1')), "records are damaged"),
            (self.saved(good.replace('"date":"', '"date":"=')), "history is damaged"),
            (self.saved(good + good), "not a backup"), (self.folder(), "ordinary file"),
            (self.folder() / "none", "No such file"),
        ]:
            result = daemon.ctl("restore", file)
            self.assertEqual(result.returncode, 65, words)
            self.assertIn(words, result.stderr)
        self.assertEqual(daemon.ask("stats"), before)
        self.assertEqual(list(daemon.state.glob("undo*")), [])
