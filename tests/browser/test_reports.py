"""The Reports view, as a manager uses it."""

import base64
import datetime
import json
import os
import re
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from browser.page import PageCase
from daemon.test_hours import clock_at
from harness import SHORT_GAME

CONFIG = SHORT_GAME + ("[cabinet]\nname = Science Museum\ngames = classic, extend\n"
                       "[hours]\ntimezone = UTC\n[audio]\ndevice = none\n")


def day(date, plays, **more):
    classic = {"plays": plays, "wins": plays // 5, "best": 5 + plays % 4, "points": 4 * plays}
    extend = {"plays": 2, "points": 9, "best": 6}
    return json.dumps({"version": 1, "date": str(date), "id": date.toordinal(), "clock_set": True,
                       "games": {"classic": classic, "extend": extend}, **more}) + "\n"


def busy(date):
    return 30 + date.day * 7 % 23 + 60 * (date.weekday() > 4)


class Reports(PageCase):
    def cabinet(self, history, now="2027-03-24 12:00:00", config=CONFIG):
        daemon = self.daemon(config, "--virtual")
        daemon.state.mkdir()
        (daemon.state / "days.jsonl").write_text(history)
        daemon.start(env={**clock_at(now), "TZ": "Factory"}).wait(records="ready")
        self.server = self.web(daemon)
        self.open(self.server, "reports")
        return daemon

    def test_any_range_has_totals_beside_the_range_before_and_can_be_downloaded(self):
        dates = [datetime.date(2027, 3, 23) - datetime.timedelta(age) for age in range(500)]

        def plays(first, last):
            return f"{sum(busy(date) + 2 for date in dates if first <= str(date) <= last):,}"
        downloaded = self.downloads()
        daemon = self.cabinet("".join(day(date, busy(date)) for date in dates))
        self.see("March 2027", f"Plays {plays('2027-03', '2027-04')} "
                 f"Month before: {plays('2027-02', '2027-02-24')}", "A play is a game in which",
                 "Mar 1, 2027 – Mar 24, 2027, so far. The range before is Feb 1, 2027 – Feb 24,")
        self.tap_at(self.centre("#chart .plot > :nth-child(3)"))
        self.see("Wed, Mar 3, 2027 · Plays: 53")
        self.find("#chart .plot").send_keys(Keys.ARROW_RIGHT)
        self.see("Thu, Mar 4, 2027 · Plays: 37")
        daemon.win()
        self.see("Score 1 · 1 game", "Thu, Mar 4, 2027 · Plays: 37")
        self.look("reports")
        self.tap("Week")
        self.tap("‹")
        self.see("Mar 15, 2027 – Mar 21, 2027", f"Plays {plays('2027-03-15', '2027-03-21')} ")
        self.tap("Download these days")
        self.assertEqual(len(downloaded("simon-days-Science-Museum-2027-03-15-to-2027-03-21.csv")
                             .splitlines()), 1 + 2 * 7)
        self.tap("Year")
        self.tap("‹")
        self.page.refresh()
        self.see(f"Plays {plays('2026', '2027')} Year before: {plays('2025', '2026')}, "
                 "only from Nov 9, 2025", "Mean time not known")
        self.tap("Dates")
        self.find("#from").send_keys("12222026")
        self.see("Dec 22, 2026 – Dec 31, 2026. The range before")
        self.choose("#report-game", "extend")
        self.see("Plays 20 Range before: 20")
        self.js("Object.defineProperty(navigator, 'language', { value: 'de' })")
        self.tap("Download these days")
        text = downloaded("simon-days-Science-Museum-extend-2026-12-22*.csv")
        self.assertEqual((text.count(";extend;2;0;6;4,50;"), text.count("classic")), (10, 0))
        self.tap("Year")
        self.tap("›")
        self.see("Jan 1, 2027 – Mar 24, 2027, so far")
        self.choose("#report-game", "classic")
        self.tap("Download the scores")
        self.assertIn("classic;1;1", downloaded("simon-scores-*.csv"))

    def test_dates_are_named_truly_and_a_bad_range_shows_no_figures(self):
        self.cdp("Emulation.setLocaleOverride", locale="fa-IR")
        self.cabinet(day(datetime.date(2026, 6, 1), 5) + day(datetime.date(2026, 6, 25), 90))
        self.see("\u0645\u0627\u0631\u0633")
        self.cdp("Emulation.setLocaleOverride")
        self.page.get(self.page.current_url + "&range=dates_2026-06-21_2026-09-22")
        self.see("Jun 21, 2026 – Jun 30, 2026 · Plays: 92", "The history begins on Jun 1, 2026")
        self.tap("‹")
        self.tap("‹")
        self.see("Range before: no history")
        for selector, keys, words in [("#from", "12222029", "The first date is after the last"),
                                      ("#to", Keys.BACKSPACE, "Enter both dates")]:
            self.find(selector).send_keys(keys)
            self.see(words)
            self.assertNotIn("Plays", self.text())

    def test_an_arcade_sees_cash_apart_from_free_credits_and_a_year_prints_on_one_page(self):
        config = SHORT_GAME + ("[audio]\ndevice = none\n[grid]\nlast_level = 4\n[cabinet]\n"
                               "games = classic, practice, grid, extend, elimination, span\n"
                               "coins_per_game = 1\ncoin_value = 0.50 EUR\n")
        daemon = self.cabinet(
            "".join(day(datetime.date(2027, month, 2), 40, coins=101) for month in (1, 2)),
            config=config)
        daemon.ask("coin")
        daemon.win()
        for _ in range(126):
            daemon.ask("collect")
        self.see("Cash 0.00 EUR Month before: 50.50 EUR", "Free credits 1 Month before: not known",
                 "Cash is at 0.50 EUR for each coin pulse", "The cabinet has no time zone")
        self.tap("Year")
        self.see("Cash 101.00 EUR", "Free credits at least 1")
        self.js("document.querySelector('#periods .table').scrollTop = 900")
        self.assertEqual(self.find("#periods th").rect["y"], self.find("#periods .table").rect["y"])
        self.look("reports-arcade")
        printed = base64.b64decode(self.cdp("Page.printToPDF")["data"])
        if folder := os.environ.get("SHOTS"):
            Path(folder, "year.pdf").write_bytes(printed)
        self.assertEqual(len(re.findall(rb"/Type /Page\b", printed)), 1)

    def test_each_gap_in_the_history_is_said_and_the_chart_ends_today(self):
        self.cabinet(day(datetime.date(2027, 3, 2), 5) + "{\n" * 3
                     + day(datetime.date(2036, 1, 1), 9)
                     + day(datetime.date(2027, 3, 3), 10, clock_set=False))
        self.see("Plays 7 ", "3 damaged lines", "up to Jan 1, 2036",
                 "The history begins on Mar 2, 2027")
        self.assertNotIn("leave out", self.text())
        self.find("#chart .plot").send_keys(Keys.END)
        self.see("Mar 31, 2027 · Plays: 0")
        self.look("reports-gaps")
        self.tap("Undated")
        self.see("While the clock was not set", "Plays 12 ")
        self.cabinet(day(datetime.date(2027, 3, 2), 5)
                     + day(datetime.date(2020, 1, 1), 10, clock_set=False, coins=814))
        self.see("These figures leave out 12 plays and 814 coins")
        self.find("#chart .plot").send_keys(Keys.END)
        self.see("Mar 24, 2027 · Plays: 0")
        self.cabinet("", "2025-01-01 12:00:00")
        self.see("The cabinet's clock is not set")

    def test_unreadable_records_are_not_shown_as_zeros(self):
        daemon = self.daemon("[cabinet]\ncoins_per_game = 1\n[audio]\ndevice = none", "--virtual")
        (daemon.state / "records.json").mkdir(parents=True)
        self.open(self.web(daemon.start()))
        self.see("Credits not known", "Fault E6")
        self.tap("Reports")
        self.see("The report cannot be made: the stored records cannot be read")
        self.assertNotIn("Plays", self.text())
        (daemon.state / "records.json").rmdir()
        self.see("Plays 0")

    def test_a_report_follows_games_and_restores_and_a_failed_download_is_said(self):
        other = self.virtual().import_days(day(datetime.date(2027, 3, 2), 40))
        (backup := self.folder() / "backup.json").write_text(other.ctl("backup").stdout)
        daemon = self.cabinet("")
        self.see("Plays 0 ")
        daemon.ask("start")
        daemon.wait(phase="response")
        daemon.ask("tap 2")
        daemon.ask("start")
        self.see("Plays 1 ")
        daemon.ctl("restore", backup).check_returncode()
        self.see("Plays 43 ")
        (daemon.state / "history.db").unlink()
        (daemon.state / "history.db").mkdir()
        self.tap("Download these days")
        self.see("The download failed")

    def test_a_report_follows_midnight(self):
        self.cabinet("", "2027-03-31 23:59:55")
        self.see("March 2027", "April 2027")
