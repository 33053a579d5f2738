"""The real daemon, under a wall clock that the test sets."""

import calendar
import math
import os
import time
from concurrent.futures import ThreadPoolExecutor

from harness import BIN, SHORT_GAME, SIMOND, Case, run, until

LONDON = ("[hours]\nopen = 09:00-18:00\nmonday = closed\nsaturday = 17:00-01:30\n"
          "timezone = Europe/London\n")


def clock_at(utc):
    """Returns an environment in which the wall clock starts at that time."""
    ahead = calendar.timegm(time.strptime(utc, "%Y-%m-%d %H:%M:%S")) - time.time()
    return {**os.environ, "LD_PRELOAD": str(BIN / "tests/libwall-clock.so"),
            "SECONDS_AHEAD": str(math.ceil(ahead)), "ASAN_OPTIONS": "verify_asan_link_order=0"}


class Hours(Case):
    def at(self, utc, config=LONDON):
        return self.restart(self.daemon(config + "[audio]\ndevice = none\n", "--virtual"), utc)

    def restart(self, daemon, utc):
        daemon.stop()
        return daemon.start(env=clock_at(utc))

    def test_a_week_in_which_the_clocks_go_forward_and_one_in_which_they_go_back(self):
        def check(utc, hours):
            self.assert_has(self.at(f"2027-{utc}:00").wait(mode=modes[hours]), hours=hours)
        modes = {"open": "play", "closed": "asleep"}
        times = {
            "open": ["03-26 09:00", "03-26 17:58", "03-27 17:00", "03-28 00:58", "03-28 08:00",
                     "03-30 08:00", "04-01 16:58", "10-30 16:00", "10-31 00:28", "10-31 09:00"],
            "closed": ["03-26 08:58", "03-26 18:00", "03-27 12:00", "03-28 01:00", "03-28 07:58",
                       "03-29 12:00", "04-01 17:00", "10-31 00:30", "10-31 08:58",
                       "10-31 01:10"]}  # when it is ten past one for the second time
        with ThreadPoolExecutor(20) as pool:
            for job in [pool.submit(check, utc, hours) for hours in times for utc in times[hours]]:
                job.result()

    def test_closing_time_is_an_event_and_a_wake_outlasts_a_restart(self):
        daemon = self.at("2027-01-05 17:59:50")
        watcher = self.client(daemon)
        self.assert_has(watcher.ask("watch"), hours="open")
        closing = next(event for event in iter(watcher.read, None) if event["hours"] == "closed")
        self.assert_has(closing, event="mode", mode="asleep")
        daemon.ask("wake")
        self.restart(daemon, "2027-01-06 03:00:00").wait(hours="closed", mode="play")
        self.restart(daemon, "2027-01-07 03:00:00").wait(hours="closed", mode="asleep")

    def test_a_holiday_and_an_evening_that_stays_open(self):
        daemon = self.at("2027-12-24 12:00:00", LONDON + "closed_on = Dec 24 to Dec 28\n")
        daemon.wait(mode="asleep", opens_at="2027-12-29 09:00", closes_at=None)
        for words in "until 22:00", "until 10pm":
            self.assertEqual(daemon.ctl("wake", *words.split()).returncode, 0)
            self.assert_has(daemon.status(), mode="play", closes_at="2027-12-24 22:00")
        self.assertIn("has passed today", daemon.ask("wake until 10:00")["message"])
        self.assert_has(daemon.ask("wake until 22"), error="usage")

    def test_a_clock_from_before_this_program_is_not_trusted(self):
        daemon = self.at("1999-01-04 03:00:00", LONDON + SHORT_GAME)
        daemon.wait(hours="clock not set", mode="play")
        self.assertIn("staying awake", daemon.log())
        self.assertIn("has not been set", daemon.ctl("status").stdout)
        daemon.win()
        self.restart(daemon, "1999-01-04 03:00:00").win()
        self.assertEqual([(row["date"], row["clock"], row["wins"]) for row in daemon.days()],
                         [("1999-01-04", "not set", "1")] * 2)

    def test_a_battery_clock_is_trusted_while_a_win_is_latched(self):
        utc, chip = "2027-01-05 03:00:00", self.folder() / "since_epoch"
        daemon = self.at(utc, LONDON + "[outputs]\nwin_hold = until-reset\n")
        daemon.ask("solve")
        for seconds, hours in [(0, "clock not set"), (1799118000, "closed")]:
            daemon.stop()
            chip.write_text(f"{seconds}\n")
            daemon.start(env={**clock_at(utc), "CLOCK_CHIP": str(chip)})
            self.assert_has(daemon.status(), latched=True, hours=hours)

    def test_a_zone_with_no_summer_time_is_refused_with_what_was_meant(self):
        for zone, words in [("EST", "America/New_York if your clocks change"),
                            ("GMT", "Europe/London if your clocks change, or UTC"),
                            ("Etc/GMT+1", "means UTC-1")]:
            result = run(SIMOND, "--check", "--config", "/dev/stdin",
                         input=f"[hours]\ntimezone = {zone}")
            self.assertIn(words, result.stderr)

    def test_hours_with_no_zone_are_not_kept_but_days_have_their_dates(self):
        hours = SHORT_GAME + "[hours]\nopen = 09:00-17:00\n"
        for zone, state, words in [("", "zone not set", "20:00 UTC. There is no time zone"),
                                   ("timezone = America/Chicago\n", "open", "14:00, in the")]:
            daemon = self.at("2027-01-05 20:00:00", hours + zone)
            daemon.stop()
            daemon.start(env={**clock_at("2027-01-05 20:00:00"), "TZ": "Factory"})
            daemon.wait(hours=state, mode="play")
            self.assertIn(f"2027-01-05 {words}", daemon.ctl("status").stdout)
            daemon.win()
            until(lambda: [(row["date"], row["clock"], row["wins"]) for row in daemon.days()]
                  == [("2027-01-05", "set", "1")])

    def test_a_day_ends_at_midnight_in_the_cabinets_zone(self):
        daemon = self.at("2027-01-05 12:00:00", SHORT_GAME + "[hours]\ntimezone = Asia/Tokyo\n")
        daemon.win()
        self.restart(daemon, "2027-01-05 14:59:58")
        until(lambda: len(daemon.days()) == 2)
        daemon.win()
        self.restart(daemon, "2027-01-05 16:00:00").win()
        self.assertEqual([(row["date"], row["wins"]) for row in daemon.days()],
                         [("2027-01-05", "1"), ("2027-01-06", "2")])

    def test_how_hours_may_be_written(self):
        for line, words in [
            ("open = 9:00 \u2013 12.30,13:00-24:00", "open = 09:00-12:30, 13:00-24:00\n"),
            ("Sunday = Always", "sunday = 00:00-24:00\n"), ("open = CLOSED", "open = closed\n"),
            ("open = 9-5", ":2: '9-5' is not opening hours; write them as in 09:00-18:00"),
            ("open = 09:00-24:01", "is not opening hours"), ("open = 9:0-18:00", "is not opening"),
            ("open = 09:00-09:00", "ends when it begins"), ("open = 09:00", "is not opening"),
            ("open = " + "01:00-02:00," * 5, "at most 4"),
            ("timezone = Europe/Londn", "is not a time zone"), ("timezone = Europe", "not a time"),
            ("timezone = ../../../etc/passwd", "is not a time zone"),
        ]:
            result = run(SIMOND, "--check", "--config", "/dev/stdin", input=f"[hours]\n{line}")
            self.assertIn(words, result.stdout + result.stderr)
