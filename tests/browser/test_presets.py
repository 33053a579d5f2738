"""Presets and opening hours, as staff use them on a phone."""

from browser.page import PageCase
from daemon.test_hours import LONDON, clock_at
from harness import SHORT_GAME, until
from tools.test_presets import play

PAID = "[cabinet]\ncoins_per_game = 2\ncoin_value = 0.50 EUR\n"


class Presets(PageCase):
    def test_one_tap_gives_free_play_and_the_top_of_operate_says_so(self):
        daemon = self.start(PAID + "[preset party]\ncabinet.coins_per_game = 0\n[preset kids]\n")
        self.see("Waiting for a coin")
        self.assertNotIn("Normally", self.text())
        self.tap("Party")
        self.see("Play is free under the preset party, until another is chosen. "
                 "Normally it costs 2 credits, or 1.00 EUR.", "Ready to play", "Collect")
        self.look("operate-presets")
        self.tap("Normal")
        daemon.wait(coins_per_game=2)
        until(lambda: "Normally" not in self.text())

    def test_operate_says_when_it_opens_and_keeps_it_open(self):
        daemon = self.daemon(LONDON + "closed_on = Jan 5\n[audio]\ndevice = none", "--virtual")
        self.open(self.web(daemon.start(env=clock_at("2027-01-05 12:00:00"))), "operate")
        self.see("Asleep", "Opens on Wednesday, January 6 at 09:00")
        self.assertNotIn("reset", self.text())
        self.tap("Keep open")
        self.see("Closes today at 22:00")

    def test_a_preset_is_added_played_reported_changed_and_deleted(self):
        daemon = self.open_settings(SHORT_GAME)
        self.find("#presets summary").click()
        self.find("#preset-name").send_keys("little ones\n")
        self.type(r"preset-little-ones-classic\.sequence", "9")
        self.tap("Save 1 change")
        self.see("In [preset little ones]: the sequence names a pad")
        self.look("settings-preset")
        self.type(r"preset-little-ones-classic\.sequence", "2")
        self.tap("Save 1 change")
        daemon.wait(presets=["normal", "little ones"])
        for preset, pad in ("little ones", 2), ("normal", 1), ("normal", 1):
            play(daemon, preset, pad)
        self.tap("Reports")
        self.see("Plays 3", "They are of several presets")
        self.choose("#report-preset", "little ones")
        self.see("Plays 1", "Only the games under the preset little ones")
        self.tap("Settings")
        self.type(r"preset-little-ones-classic\.sequence", "3")
        self.tap("Save 1 change")
        self.answer("Clear them")
        until(lambda: "presets" not in daemon.ask("stats"))
        self.tap("Delete little ones")
        self.answer("Delete it")
        daemon.wait(presets=[])
        self.assertNotIn("preset", daemon.config.read_text())
