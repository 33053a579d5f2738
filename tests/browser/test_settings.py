"""The Settings view, at the size of a phone."""

import array
import wave

from browser.page import PageCase
from harness import SHORT_GAME, until
from tools.test_history import SAMPLE
from web import ADMIN, wave_file


class Settings(PageCase):
    def test_it_is_locked_without_the_admin_secret(self):
        self.start(view="settings")
        self.see("add a line admin_secret")
        self.open(self.scratch(), "settings")
        self.tap("Sign in as admin")
        self.find("#secret").send_keys(ADMIN + "\n")
        self.see("Difficulty of classic", "The number of mistakes that ends the game")

    def test_a_mistake_shows_in_place_and_then_a_save_and_an_undo_are_in_force(self):
        daemon = self.open_settings()
        self.assertNotIn("Debounce", self.text())
        self.look("settings")
        self.type("classic-steps", "700")
        self.tap("Save 1 change")
        self.see("Nothing was saved")
        self.assertIn("1 to 99", self.find("#key-classic-steps-notes .error").text)
        self.assertEqual(self.js("return document.activeElement.id"), "key-classic-steps")
        self.look("settings-mistake")
        self.type("classic-steps", "7")
        self.type("cabinet-name", "<b>Hall")
        self.tap("Save 2 changes")
        daemon.wait(rounds=7, name="<b>Hall")
        self.tap("Undo my last save")
        self.see("Rounds to win (Classic) goes from “7” back to its default")
        self.answer("Undo it")
        daemon.wait(rounds=20)
        self.see("Your last save is undone")
        self.assertEqual(self.find("#key-classic-steps").get_attribute("value"), "")

    def test_it_says_what_a_change_waits_for_and_asks_before_it_replaces_another(self):
        daemon = self.open_settings(SHORT_GAME)
        daemon.ask("start")
        self.type("audio-volume", "30")
        self.server.save({"cabinet name": "Elsewhere", "audio volume": "45"})
        self.tap("Save 1 change")
        self.see("Volume (Sound) is now “45”. Yours is “30”.")
        self.assertEqual(self.find("#key-cabinet-name").get_attribute("value"), "Elsewhere")
        self.assertIn("volume = 45", self.server.config.read_text())
        self.answer("Replace it")
        self.see("not in force until the game is over")
        until(lambda: "volume = 30" in self.server.config.read_text())
        daemon.ask("reset")
        self.see("The saved settings are in force.")
        daemon.wait(volume=30)

    def test_wiring_is_confirmed_and_a_new_admin_secret_keeps_the_page_signed_in(self):
        self.open_settings()
        self.type("outputs-win", "GPIO4")
        self.type("web-admin_secret", "another one")
        self.tap("Save 2 changes")
        self.see("This changes the wiring", "[outputs] win = GPIO4", "7 win GPIO4")
        self.assertNotIn("GPIO4", self.server.config.read_text())
        self.look("settings-wiring")
        self.tap("It is wired like this: save")
        until(lambda: self.server.admin("settings/state")[0] == 401)
        self.see("Undo my last save", "Live")
        self.type("cabinet-name", "Still here")
        self.tap("Save 1 change")
        self.server.daemon.wait(name="Still here")

    def test_a_sound_is_uploaded_heard_assigned_and_deleted(self):
        self.open_settings("[audio]\ndevice = null\n[sounds]\nloss = mine/loss.wav\n")
        self.see("note those yourself", "Loss (Sound files)")
        self.pick("#upload", "notes.wav", b"not a sound")
        until(lambda: ";" in self.find("#sound-result").text)
        self.pick("#upload", "Caf\u00e9 (1).v2.WAV", wave_file())
        self.see("Added Caf\u00e9 (1).v2.WAV")
        self.tap("Hear")
        self.see("will play")
        self.choose("#sound-list select", "sounds win")
        self.see("Used for win")
        self.look("settings-sounds")
        self.tap("Undo my last save")
        self.answer("Undo it")
        self.see("Not used")
        self.tap("Delete")
        self.answer("Delete it")
        self.see("Deleted")
        self.assertEqual(list(self.server.config.parent.glob("*.WAV")), [])

    def test_a_recording_in_another_format_is_converted_by_the_browser(self):
        self.open_settings()
        self.pick("#upload", "New Recording 3.m4a", wave_file(0.5))
        self.see("Added New Recording 3.wav")
        with wave.open(str(self.server.config.parent / "New Recording 3.wav")) as sound:
            self.assertAlmostEqual(sound.getnframes() / sound.getframerate(), 0.5, 2)
            self.assertGreater(max(array.array("h", sound.readframes(4800))), 1000)

    def test_a_saved_zone_is_replaced_only_after_a_question(self):
        self.open_settings("[hours]\ntimezone = Asia/Tokyo\n")
        self.tap("Set the clock and zone from this device")
        self.see("The cabinet has Asia/Tokyo.")
        self.answer("Cancel")
        self.choose("#key-hours-timezone", "Europe/London")
        self.assertIn("Asia/Tokyo", self.server.config.read_text())

    def test_a_setting_that_does_not_work_is_not_said_to_be_in_force(self):
        self.open(self.scratch("[audio]\ndevice = hw:99\n"), "settings", ADMIN)
        self.see("Saved, but the sound does not work")
        self.assertIn("does not work", self.find("#key-audio-device-notes").text)

    def test_signing_out_in_another_tab_signs_this_one_out_and_drops_a_typed_secret(self):
        self.open_settings()
        self.type("web-secret", "a new secret")
        first = self.page.current_window_handle
        self.page.switch_to.new_window("tab")
        self.open(self.server, "operate", None)
        self.tap("Sign out")
        self.page.close()
        self.page.switch_to.window(first)
        self.see("This cabinet's secret")
        self.assertEqual(self.find("#key-web-secret").get_attribute("value"), "")

    def test_a_backup_is_shown_before_it_is_restored_and_the_zone_comes_from_the_phone(self):
        self.cdp("Emulation.setTimezoneOverride", timezoneId="America/Chicago")
        self.addCleanup(self.cdp, "Emulation.setTimezoneOverride", timezoneId="")
        daemon = self.open_settings("[cabinet]\ncoins_per_game = 1\n")
        self.pick("#backup", "simon-backup.json", SAMPLE.read_bytes())
        self.see("Credits 3 adds 3", "Nothing is changed yet", "does not say which cabinet")
        self.assertEqual(daemon.status()["credits"], 0)
        self.tap("Restore this backup")
        daemon.wait(credits=3)
        other = self.virtual("[cabinet]\nname = <b>Pier")
        self.pick("#backup", "other.json", other.ctl("backup").stdout.encode())
        self.see("Backup of <b>Pier from ", ", not <b>Pier. Restore this backup only if")
        self.look("settings-backup")
        self.tap("Undo this restore")
        self.answer("Undo it")
        daemon.wait(credits=0)
        self.tap("Set the clock and zone from this device")
        self.see("The clock was not set", "saved as America/Chicago", "(UTC-0")
