"""The books, the periods and the recent entries, through the real programs."""

import csv
import json
import shutil

from harness import DESK, SHORT_GAME, SOURCE, Case, run, until

RELEASED = SOURCE / "tests/released/1.1.0"
PAID = (SHORT_GAME + "[tickets]\nper_win = 3\n[outputs]\nwin_hold = 10ms\n"
        "[cabinet]\ncoins_per_game = 2\n")


class Books(Case):
    def periods(self, daemon, delimiter=","):
        text = daemon.ctl("periods", "--csv").stdout.removeprefix("\ufeff")
        return list(csv.DictReader(text.splitlines(), delimiter=delimiter))

    def books(self, daemon):
        books = daemon.ask("stats")["books"]
        self.assertEqual(books["opening"] + books["coins"] + books["given"],
                         books["held"] + books["spent"] + books["removed"])
        return books

    def test_a_collection_closes_a_period_and_clears_nothing(self):
        daemon = self.virtual(PAID + "name = The Crown")
        daemon.ask("credits 5")
        daemon.win()
        daemon.ask("collect")
        for request in ["tickets 1", "start", "interrupt", "stats clear"]:
            daemon.ask(request)
        first, second = self.periods(daemon)
        self.assertEqual(list(first),
                         "cabinet number from to coins free_credits paid_games refunds "
                         "tickets_earned tickets_paid tickets_by_hand tickets_owed amount "
                         "currency".split())
        self.assertEqual([list(row.values())[4:12] for row in (first, second)],
                         [list("05103003"), list("00010021")])
        self.assertEqual((first["cabinet"], second["number"], second["from"], second["to"]),
                         ("The Crown", "2", first["to"], ""))
        self.assertRegex(first["to"], r"^\d{4}-\d\d-\d\d \d\d:\d\d$")
        self.assert_has(self.books(daemon), given=5, spent=2, held=3, refunds=1)

        boot = self.folder()
        run(DESK, "--boot", boot, "--socket", daemon.path, "--config", "/dev/null")
        self.assertEqual((boot / "simon-periods.csv").read_text(),
                         daemon.ctl("periods", "--csv").stdout)
        self.assertIn("NAME\nThe Crown\n", (boot / "simon-status.txt").read_text())

    def test_the_last_hundred_periods_are_kept_and_move_with_a_backup(self):
        old, new, file = self.virtual(PAID), self.virtual(PAID), self.folder() / "backup"
        client = self.client(old)
        for _ in range(130):
            client.ask("coin")
            client.ask("collect")
        file.write_text(old.ctl("backup").stdout)
        self.assertEqual(new.ctl("restore", file).stderr, "")
        self.assertEqual([row["number"] for row in self.periods(new)],
                         list(map(str, range(31, 132))))
        self.assertEqual((self.periods(new), self.books(new)), (self.periods(old), self.books(old)))

        old.ask("collect")
        old.ask("credits 200")
        old.ctl("restore", file)
        self.assert_has(self.books(old), given=200, removed=0, held=200)
        self.assertEqual(self.periods(old)[-1]["number"], "132")

    def test_an_upgraded_cabinet_opens_with_the_credits_that_it_holds(self):
        daemon = self.daemon(PAID + "[audio]\ndevice = none", "--virtual")
        shutil.copytree(RELEASED / "state", daemon.state)
        credits = json.loads((daemon.state / "records.json").read_text())["credits"]
        self.assertGreater(credits, 0)
        self.assert_has(self.books(daemon.start()), opening=credits, coins=1234, given=0)

    def test_recent_settles_a_lost_coin_even_after_a_power_cut(self):
        daemon = self.virtual(PAID)
        daemon.ask("credits 4")
        daemon.win()
        daemon.ask("start")
        until(lambda: {"reserved": 2, "credits": 2}.items()
              <= json.loads((daemon.state / "records.json").read_text()).items())
        daemon.kill()
        lines = daemon.start().ctl("recent").stdout.splitlines()
        self.assertEqual([line[18:] for line in lines[1:]], [
            "Power on. Credits held: 0", "Credits given: 4",
            "Game. Credits spent: 2. Score: 1. Tickets: 3",
            "Game refunded. Credits returned: 2. Cause: the power was cut, or the daemon crashed",
            "Power on. Credits held: 2"])
        self.assert_has(daemon.ask("stats"), paid_games=1, credits_spent=2, refunds=1, credits=2)
        self.assertFalse({"recent", "periods"} & set(daemon.ask("stats")))

    def test_a_name_stays_text_in_a_spreadsheet(self):
        for name, cell in [("=1+1", "'=1+1"), ("007", "'007"), ("March 3", "'March 3"),
                           ('Joe "B", Bar', 'Joe "B", Bar'), ("\u00c9clair", "\u00c9clair")]:
            daemon = self.virtual(f"[cabinet]\nname = {name}")
            self.assertEqual((daemon.status()["name"], self.periods(daemon)[0]["cabinet"]),
                             (name, cell))
            has_mark = daemon.ctl("periods", "--csv").stdout.startswith("\ufeff")
            self.assertEqual(has_mark, not name.isascii())

    def test_the_other_dialect_has_semicolons_and_decimal_commas(self):
        daemon = self.virtual(PAID + "csv = semicolon")
        daemon.ask("credits 2")
        daemon.win()
        self.assertRegex(daemon.ctl("days", "--csv").stdout,
                         r"^date;clock;.*\n.*;1;1;1;1,00;0;0,0;")
        self.assertEqual(self.periods(daemon, ";")[0]["paid_games"], "1")
