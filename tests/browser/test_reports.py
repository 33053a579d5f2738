"""The Reports view, as a manager uses it."""

import datetime
import json

from selenium.webdriver.common.keys import Keys

from browser.page import PageCase
from daemon.test_hours import clock_at
from harness import SHORT_GAME, until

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
    def cabinet(self, history, now="2027-03-24 12:00:00"):
        daemon = self.daemon(CONFIG, "--virtual").start(env=clock_at(now))
        daemon.wait(records="ready")
        (daemon.state / "days.jsonl").write_text(history)
        self.server = self.web(daemon)
        self.open(self.server, "reports")
        return daemon

    def downloads(self):
        folder = self.folder()
        self.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        return lambda pattern: until(lambda: list(folder.glob(pattern)))[0].read_text()

    def test_any_range_has_totals_beside_the_range_before_and_can_be_downloaded(self):
        dates = [datetime.date(2027, 3, 23) - datetime.timedelta(age) for age in range(500)]

        def plays(first, last):
            return f"{sum(busy(date) + 2 for date in dates if first <= str(date) <= last):,}"
        downloaded = self.downloads()
        daemon = self.cabinet("".join(day(date, busy(date)) for date in dates))
        self.see("March 2027", f"Plays {plays('2027-03', '2027-04')} "
                 f"Month before: {plays('2027-02', '2027-03')}", "A play is a game in which")
        self.tap_at(self.centre("#chart .plot > :nth-child(3)"))
        self.see("Wed, Mar 3, 2027 · Plays: 53")
        self.find("#chart .plot").send_keys(Keys.ARROW_RIGHT)
        self.see("Thu, Mar 4, 2027 · Plays: 37")
        daemon.win()
        self.see("Score 1: 1 game")
        self.look("reports")
        self.tap("Week")
        self.tap("‹")
        self.see("Mar 15, 2027 – Mar 21, 2027", f"Plays {plays('2027-03-15', '2027-03-21')} ")
        self.tap("Download these days")
        self.assertEqual(len(downloaded("simon-days-2027-03-15*.csv").splitlines()), 1 + 2 * 7)
        self.tap("Year")
        self.tap("‹")
        self.see(f"Plays {plays('2026', '2027')} Year before: {plays('2025', '2026')}")
        self.tap("Dates")
        self.find("#from").send_keys("12222026")
        self.choose("#report-game", "extend")
        self.see("Plays 20 Range before: 20")
        self.js("Object.defineProperty(navigator, 'language', { value: 'de' })")
        self.tap("Download these days")
        self.assertIn(";extend;2;0;6;4,50;", downloaded("simon-days-2026-12-22*.csv"))
        self.tap("Download the scores")
        self.assertIn("classic;1;1", downloaded("simon-scores.csv"))

    def test_each_gap_in_the_history_is_said_and_the_chart_ends_today(self):
        self.cabinet(day(datetime.date(2027, 3, 2), 5) + "{\n" * 3
                     + day(datetime.date(2036, 1, 1), 9)
                     + day(datetime.date(2027, 3, 3), 10, clock_set=False))
        self.see("Plays 7 ", "3 damaged lines", "up to Jan 1, 2036",
                 "12 plays happened while the clock was not set")
        self.find("#chart .plot").send_keys(Keys.END)
        self.see("Mar 24, 2027 · Plays: 0")
        self.look("reports-gaps")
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
        other = self.virtual()
        other.wait(records="ready")
        (other.state / "days.jsonl").write_text(day(datetime.date(2027, 3, 2), 40))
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
        (daemon.state / "days.jsonl").unlink()
        (daemon.state / "days.jsonl").mkdir()
        self.tap("Download these days")
        self.see("The download failed")

    def test_a_report_follows_midnight(self):
        self.cabinet("", "2027-03-31 23:59:55")
        self.see("March 2027", "April 2027")
