"""simonctl days and backup, and the forms in which a backup is read."""

import datetime
import json

from harness import SHORT_GAME, SOURCE, Case, until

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
        daemon = self.virtual()
        (daemon.state / "days.jsonl").write_text(busy_days(731))
        lines = daemon.ctl("days", "--csv").stdout.splitlines()
        self.assertEqual(lines[:3],
                         ["date,clock,game,plays,wins,best,mean,coins,hours_awake,faults,solves,"
                          "hints,credits_spent",
                          "2024-01-01,set,classic,3,1,8,3.33,7,9.0,E3 E6,0,0,0",
                          "2024-01-01,set,grid,3,1,8,3.33,,,,,,0"])
        self.assertEqual(len(lines), 1 + 2 * 731 + 1)
        self.assertRegex(daemon.ctl("days").stdout, r"2025-12-31 set +grid +3 +1 +8 +3.33")
        self.assertEqual(json.loads(daemon.ctl("--json", "days").stdout)["days"][0]["coins"], 7)

    def test_a_day_that_is_filed_twice_or_torn_by_a_power_cut_counts_once(self):
        daemon = self.played(1)
        daemon.stop()
        before = (daemon.state / "records.json").read_text()
        days = daemon.state / "days.jsonl"
        daemon.start()
        line = until(lambda: days.exists() and days.read_text())
        for left in [line, line[:40], line.replace('"wins":1', '"wins":0').replace('"plays":1',
                                                                                   '"plays":0')]:
            daemon.stop()
            (daemon.state / "records.json").write_text(before)
            days.write_text(left)
            self.assertEqual(self.wins(daemon.start()), 1)
            daemon.stop()
            self.assertIn(line, days.read_text().splitlines(True))
            self.assertEqual((self.wins(daemon.start()), daemon.ctl("days").stderr), (1, ""))
        days.write_text("rubbish\n" + line)
        self.assertIn("1 damaged lines", daemon.ctl("days").stderr)

    def test_a_last_line_with_no_line_end_is_read_and_kept(self):
        daemon = self.played(1)
        daemon.stop()
        (daemon.state / "days.jsonl").write_text(busy_days(2, ["classic"]).rstrip())
        self.assertEqual(self.wins(daemon.start()), 3)
        daemon.stop()
        self.assertEqual((self.wins(daemon.start()), daemon.ctl("days").stderr), (3, ""))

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
        new.ask("coin")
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
        (old.state / "days.jsonl").write_text(busy_days(300))
        backup = {**json.loads(old.ctl("backup").stdout), "note": 1.5, "more": None}
        for encoding, options in [("utf-16", {"indent": "\t"}), ("utf-8", {"sort_keys": True}),
                                  ("utf-8-sig", {"separators": (",", ":")})]:
            new = self.virtual()
            result = new.ctl("restore", self.saved(json.dumps(backup, **options), encoding))
            self.assertEqual((result.stderr, new.days()), ("", old.days()), encoding)

    def test_the_totals_that_a_restore_replaces_are_kept(self):
        daemon = self.played(9)
        daemon.ctl("restore", SAMPLE)
        kept = json.loads((daemon.state / "records.json.before-restore").read_text())
        self.assertEqual((kept["credits"], daemon.wait(credits=3)["faults"]), (8, []))
        self.assertEqual(daemon.days()[-1]["wins"], "1")

    def test_a_bad_backup_changes_nothing_and_the_error_says_why(self):
        daemon = self.played(2)
        good, before = daemon.ctl("backup").stdout, daemon.ask("stats")
        huge = self.saved("")
        with huge.open("wb") as file:
            file.truncate(1 << 30)
        for file, words in [
            (self.saved(good[:-30]), "cut short"), (self.saved(""), "cut short"),
            (self.saved("[]"), "not a backup"), (self.saved("\0" * 99), "not text"),
            (daemon.state / "records.json", "not a cabinet's backup"), (huge, "at most 32 MiB"),
            (self.saved(good.replace('"version": 1', '"version": 2', 1)), "newer version"),
            (self.saved(good.replace('"credits": 1', '"credits": -1')), "records are damaged"),
            (self.saved(good.replace('"date":"', '"date":"=')), "history is damaged"),
            (self.saved(good + good), "not a backup"), (self.folder(), "ordinary file"),
            (self.folder() / "none", "No such file"),
        ]:
            result = daemon.ctl("restore", file)
            self.assertEqual(result.returncode, 65, words)
            self.assertIn(words, result.stderr)
        self.assertEqual(daemon.ask("stats"), before)
        self.assertEqual(list(daemon.state.glob("*restore*")), [])
