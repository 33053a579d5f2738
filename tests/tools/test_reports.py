"""The figures that the console's reports are made from."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness import SHORT_GAME, SIMOND, run
from tools.test_history import SAMPLE, busy_days
from web import WebCase


def day(number, date, coins, clock_set=True, **more):
    return json.dumps({"version": 1, "id": number, "date": date, "clock_set": clock_set,
                       "coins": coins, "games": {"classic": {"plays": 1}}, **more}) + "\n"


class Reports(WebCase):
    def report(self, web, query=""):
        code, report = web.ask(f"/api/report?{query}")
        self.assertEqual(code, 200, report)
        return report

    def test_cash_free_credits_scores_and_times_are_kept_for_each_day(self):
        daemon = self.virtual(SHORT_GAME + "[cabinet]\ncoins_per_game = 1")
        for _ in range(2):
            daemon.ask("coin")
            daemon.win()
            daemon.stop()
            daemon.start()
        [row] = self.report(self.web(daemon), "by=year")["rows"]
        self.assert_has(row, coins=0, free_credits=2, unknown=[])
        self.assert_has(row["games"]["classic"], credits_spent=2, scores=[0, 2], timed_plays=2)
        self.assertGreater(row["games"]["classic"]["play_ms"], 0)

    def test_what_an_earlier_release_did_not_keep_is_unknown_also_after_a_restore(self):
        old = self.virtual().import_days(day(1, "2025-01-01", 3) + day(2, "2025-02-01", 4, hints=2))
        new, file = self.virtual(), self.folder() / "backup.json"
        file.write_text(old.ctl("backup").stdout)
        new.ctl("restore", file)
        first, second = self.report(self.web(new), "to=2025-12-31")["rows"]
        self.assertLessEqual({"hints", "solves", "free_credits", "scores"}, set(first["unknown"]))
        self.assert_has(second, hints=2, free_credits=None,
                        unknown=["free_credits", "scores", "play_ms"])

    def test_undated_days_are_named_only_in_the_ranges_that_they_may_belong_to(self):
        web = self.web(self.virtual("[cabinet]\nname = Hall").import_days(
            day(1, "2025-03-30", 1) + day(2, "2020-01-01", 814, False) + day(3, "2025-04-05", 1)))
        for month, coins in [("01", 0), ("03", 814), ("04", 814), ("05", 0)]:
            report = self.report(web, f"from=2025-{month}-01&to=2025-{month}-30")
            self.assertEqual((report["undated"]["coins"], report["undated_in_range"]["coins"]),
                             (814, coins), month)
            self.assertEqual(report["earliest"], "2025-03-30")
        with web.open("/api/days.csv?undated=1") as response:
            self.assertEqual(response.headers.get_filename(), "simon-days-Hall-undated.csv")
            self.assertRegex(response.read().decode(), r"^date.*\n2020-01-01,not set,.*,814,.*\n$")

    def test_it_says_how_much_of_the_books_the_history_lacks(self):
        daemon = self.virtual()
        daemon.ctl("restore", SAMPLE)
        self.assertEqual(self.report(self.web(daemon))["missing"], {"coins": 1191, "plays": 0})
        self.assertIn("1191 more coins", daemon.ctl("days").stderr)

    def test_a_download_has_only_the_chosen_game_and_is_named_for_what_it_holds(self):
        daemon = self.virtual("[cabinet]\nname = Hall")
        scores = {"classic": {"plays": 3, "scores": [1, 0, 2]}, "grid": {"plays": 1, "scores": [1]}}
        web = self.web(daemon.import_days(day(1, "2025-01-01", 0, games=scores)
                                          + day(2, "2025-02-01", 0, games=scores)))
        for path, name, lines in [
            ("days.csv?game=grid&from=2025-01-01&to=2025-01-31",
             "days-Hall-grid-2025-01-01-to-2025-01-31", ["2025-01-01,set,grid,1,"]),
            ("scores.csv?game=classic&to=2025-06-30",
             "scores-Hall-classic-2025-01-01-to-2025-06-30",
             ["classic,0,2,", "classic,1,0,", "classic,2,4,"]),
            ("periods.csv", "periods-Hall-1-to-1", ['"Hall",1,']),
        ]:
            with web.open(f"/api/{path}") as response:
                self.assertEqual(response.headers.get_filename(), f"simon-{name}.csv")
                found = response.read().decode().splitlines()[1:]
            self.assertEqual([line[:len(lines[0])] for line in found], lines)
        self.assertEqual(web.ask("/api/days.csv?game=%3D1")[0], 400)

    def test_many_reports_at_once_wait_their_turn(self):
        web = self.web(self.virtual().import_days(busy_days(400)))
        with ThreadPoolExecutor(16) as pool:
            self.assertEqual({code for code, _ in pool.map(web.ask, ["/api/days.csv"] * 32)}, {200})

    def test_a_coins_value_is_read_as_owners_write_it(self):
        for text, meaning in [("0.50 EUR", "0.50 EUR"), ("0,5\u00a0\u20ac", "0.5 \u20ac"),
                              ("$0.25", "0.25 $"), ("CHF 2", "2 CHF"), ("0.100 KWD", "0.100 KWD"),
                              ("0.50", None), ("1,000 KRW", None), ("0 EUR", None),
                              ("-1 EUR", None), ("1 =A", None), ("$1 USD", None), ("$.25", None)]:
            file = self.folder() / "simon.ini"
            file.write_text(f"[cabinet]\ncoin_value = {text}\n")
            result = run(SIMOND, "--check", "--config", file)
            self.assertEqual(result.returncode, 0 if meaning else 78, text)
            self.assertTrue(not meaning or f"coin_value = {meaning}\n" in result.stdout, text)
