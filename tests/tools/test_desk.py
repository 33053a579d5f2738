"""simon-desk, on a folder that stands in for the boot partition."""

import json
import re
import socket

from daemon.test_hours import clock_at
from harness import DESK, SHORT_GAME, SOURCE, Case, run

SAMPLE = (SOURCE / "tests/released/1.1.0/sample-backup.json").read_text()


class Desk(Case):
    def setUp(self):
        self.boot, self.cabinet = self.folder(), self.virtual(SHORT_GAME)
        self.notes = self.folder()

    def round(self, config=None, *options):
        """Returns the status file."""
        result = run(DESK, "--boot", self.boot, "--socket", self.cabinet.path, *options,
                     "--notes", self.notes, "--config", "/dev/stdin", input=config or SHORT_GAME)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.boot / "simon-status.txt").read_text()

    def restart_at(self, utc, **environment):
        self.cabinet.stop()
        self.cabinet.start(env={**clock_at(utc), **environment})

    def break_sound(self):
        self.cabinet = self.virtual("[audio]\ndevice = no_such_card")
        self.cabinet.fault("E3")

    def files(self):
        return {file.name: file.stat().st_ino for file in self.boot.iterdir()}

    def plays(self):
        return self.cabinet.ask("stats")["games"]["classic"]["plays"]

    def test_it_writes_three_files_for_windows_and_only_when_they_change(self):
        self.assertRegex(self.round(), r"(?s)^Simon cabinet \d.*None\. The cabinet is running"
                                       r".*NETWORK.*pad 1's button +GPIO5")
        before = self.files()
        self.round()
        self.assertEqual(self.files(), before)
        self.cabinet.win()
        self.round()
        self.assertEqual({name for name, inode in self.files().items() if inode != before[name]},
                         {"simon-days.csv", "simon-backup.json"})
        self.assertIn(",classic,1,1,1,1.00,", (self.boot / "simon-days.csv").read_text())
        for file in self.boot / "simon-status.txt", self.boot / "simon-days.csv":
            self.assertEqual(file.read_bytes().count(b"\n"), file.read_bytes().count(b"\r\n"))

    def test_with_no_daemon_it_lists_every_error_and_keeps_the_backup(self):
        (self.boot / "simon-backup.json").write_text(SAMPLE)
        self.cabinet.stop()
        status = self.round("[classic]\nstepz = 3\n\nlives = many\n")
        self.assertRegex(status, r"(?s)NOT RUNNING.*:2: .*did you mean 'steps'.*:4: .*write one")
        self.assertNotIn("GPIO5", status)
        self.assertEqual((self.boot / "simon-backup.json").read_text(), SAMPLE)

    def test_it_puts_the_notes_of_the_other_programs_into_words(self):
        (self.notes / "warnings").write_text('{"what": "no overlay"}\n'
                                             '{"what": "ignored settings", "name": "ssh"}\n')
        (self.notes / "wifi").write_text(json.dumps({
            "what": "not joined", "name": "{cause}\x1b", "cause": {"what": "no address"}}))
        self.assertRegex(self.round(),
                         r'(?s)\nWarning: the system .*\nWarning: the settings in ssh,.*\n'
                         r'Wi-Fi +NOT JOINED to "{cause}\?", and still trying: the network gave')

    def test_every_note_that_a_program_leaves_has_its_words(self):
        sources = [*SOURCE.glob("tools/desk/*.c"), *SOURCE.glob("tools/wifi/*.c"),
                   *SOURCE.glob("image/root/usr/local/sbin/*")]
        calls = re.findall(r'(?:\b(?:desk_note|note_make|report_(?:wifi|hotspot))\(|\bnote )(.*)',
                           "".join(file.read_text() for file in sources))
        notes = set(re.findall(r'"([a-z][a-z ]+)"', " ".join(calls))) - {"message"}
        self.assertGreater(len(notes), 20)
        (self.notes / "ssh").write_text("".join(json.dumps({"what": what}) for what in notes))
        self.assertEqual(set(re.findall("(?m)^SSH +(.*)", self.round())) & notes, set())

    def test_it_gives_each_fault(self):
        self.cabinet = self.virtual("[audio]\ndevice = no_such_card")
        self.assertIn(f"E3: {self.cabinet.fault('E3')}\n", self.round())

    def test_it_names_the_lines_that_config_txt_lacks(self):
        config = ("[display]\ndriver = ht16k33\n[pixels]\ndevice = /dev/spidev0.0\n"
                  "[audio]\ndevice = plughw:CARD=MAX98357A\n")
        self.break_sound()
        i2c, spi, amplifier = "dtparam=i2c_arm=on", "dtparam=spi=on", "dtoverlay=max98357a"
        for config_txt, missing in [
            (f"#{i2c}\n#{spi}\n", [i2c, spi, amplifier]),
            (f"dtparam=audio=on,i2c_arm\r\n{spi} # pixels\r\n{amplifier},no-sdmode", []),
            (f"{i2c}\n{spi}\ndtparam=spi=off\n[cm4]\n{amplifier}\n", [spi, amplifier]),
            (f"[none]\n{i2c}\n[all]\n{spi}\n{amplifier}\n", [i2c]),
        ]:
            (self.boot / "config.txt").write_text(config_txt)
            lines = self.round(config).splitlines()
            self.assertEqual([line for line in lines if line.startswith("dt")], missing)

    def test_a_sound_overlay_is_suggested_only_while_sound_has_failed(self):
        config = "[audio]\ndevice = plughw:CARD=sndrpihifiberry\n"
        self.assertNotIn("dtoverlay", self.round(config))
        self.break_sound()
        self.assertIn("dtoverlay=hifiberry-dac\n", self.round(config))

    def test_it_gives_the_time_which_alone_is_saved_only_once_a_day_or_a_boot(self):
        for utc, shown in [("05 20:00", "05 14:00"), ("05 21:00", "05 14:00"),
                           ("06 20:30", "06 14:30")]:
            self.restart_at(f"2027-01-{utc}:00", TZ="America/Chicago")
            self.assertIn(f"2027-01-{shown}, in the time zone CST (UTC-0600)", self.round())
        self.notes = self.folder()
        self.restart_at("2027-01-06 21:00:00", TZ="America/Chicago")
        self.assertIn("2027-01-06 15:00", self.round())

    def test_it_says_why_hours_with_no_zone_are_not_kept(self):
        self.cabinet = self.virtual("[hours]\nopen = 09:00-17:00")
        self.restart_at("2027-01-05 20:00:00", TZ="Factory")
        self.assertRegex(self.round(), "no time zone, so the cabinet stays awake.*timezone = ")

    def test_the_status_alone_can_be_written_again_and_keeps_its_news_of_a_restore(self):
        (self.boot / "simon-restore.json").write_text(SAMPLE)
        status = self.round()
        self.assertIn("has been restored", status)
        self.assertEqual(self.round(None, "--status-only"), status)
        before = self.files()
        self.cabinet.win()
        self.cabinet.ask("sleep")
        self.assertRegex(self.round(None, "--status-only"), "(?s)is asleep.*has been restored")
        self.assertEqual({name for name, inode in self.files().items() if inode != before[name]},
                         {"simon-status.txt"})

    def test_each_expander_needs_an_overlay_with_its_own_address(self):
        config = "[pad 1]\nlamp = 1-0020:0\n[pad 2]\nlamp = 1-0021:0\n"
        for config_txt, missing in [
            ("", ["0x20", "0x21"]), ("dtoverlay=mcp23017,noints", ["0x21"]),
            ("dtoverlay=mcp23017,addr=0x21,noints", ["0x20"]),
            ("dtoverlay=pcf857x,addr=0x21\ndtoverlay=mcp23017,gpiopin=4,addr=0x20", []),
        ]:
            (self.boot / "config.txt").write_text(config_txt)
            self.assertEqual(re.findall(r"(?m)^dtoverlay=mcp23017,addr=(\w+)", self.round(config)),
                             missing)

    def test_a_restore_happens_once_even_if_the_power_is_cut_before_it_is_renamed(self):
        restore = self.boot / "simon-restore.json.json"
        restore.write_text(SAMPLE)
        (self.boot / "simon-restored.json").mkdir()
        run(DESK, "--boot", self.boot, "--socket", self.cabinet.path)
        self.cabinet.win()
        self.assertEqual((self.plays(), restore.exists()), (42, True))
        (self.boot / "simon-restored.json").rmdir()
        self.assertIn("has been restored", self.round())
        self.assertEqual((self.plays(), restore.exists()), (42, False))
        self.assertNotIn("RECORDS", self.round())
        backup = json.loads((self.boot / "simon-backup.json").read_text())
        self.assertEqual(backup["records"]["games"]["classic"]["plays"], 42)

    def test_a_bad_restore_changes_nothing_and_the_status_says_why(self):
        (self.boot / "simon-restore.json.txt").write_text(SAMPLE[:300])
        self.assertRegex(self.round(),
                         r"NOT RESTORED.*simon-restore.json.txt: it is cut short")
        self.assertEqual(self.plays(), 0)
        self.assertEqual((self.boot / "simon-restore.json.txt").read_text(), SAMPLE[:300])

    def test_a_backup_of_other_records_is_never_written_over(self):
        others = {"simon-backup-old.json": SAMPLE, "simon-backup-old-2.json": SAMPLE[:300]}
        for text in others.values():
            (self.boot / "simon-backup.json").write_text(text)
            for _ in range(2):
                self.assertIn("rename it to simon-restore.json", self.round())
                self.cabinet.win()
        self.assertEqual({file.name: file.read_text() for file in self.boot.glob("*-old*")}, others)

    def test_nor_is_one_whose_totals_the_cabinet_has_lost(self):
        for emptied in "lifetime_coins", "games":
            self.setUp()
            backup = json.loads(SAMPLE)
            backup["records"][emptied] = type(backup["records"][emptied])()
            text = json.dumps({**backup, "days": []})
            (self.boot / "simon-backup.json").write_text(text)
            self.round()
            self.assertEqual((self.boot / "simon-backup-old.json").read_text(), text)

    def test_nor_is_one_that_holds_only_credits(self):
        self.cabinet.ask("credits 30")
        self.round()
        self.cabinet.stop()
        for file in self.cabinet.state.glob("records.json*"):
            file.unlink()
        self.cabinet.start()
        self.assertIn("simon-backup-old.json may hold", self.round())
        kept = json.loads((self.boot / "simon-backup-old.json").read_text())
        self.assertEqual(kept["records"]["credits"], 30)

    def test_watchers_cannot_lock_it_out_and_silence_is_not_health(self):
        self.cabinet = self.virtual("[audio]\ndevice = no_such_card")
        self.cabinet.fault("E3")
        for _ in range(16):
            self.client(self.cabinet, "watch")
        self.assertIn("E3: ", self.round())
        self.assertIn("E3: ", self.cabinet.ctl("status").stdout)
        for _ in range(8):
            own = self.enterContext(socket.socket(socket.AF_UNIX))
            own.bind("")
            own.connect(str(self.cabinet.path))
        self.assertIn("FAULTS\nNOT KNOWN", self.round())

    def test_it_says_why_a_cabinet_with_no_fault_takes_no_game(self):
        self.cabinet = self.virtual("[outputs]\nwin_hold = until-reset")
        for request, words in [("sleep", "is asleep"), ("disable", "is disabled"),
                               ("service on", "is in service mode"), ("solve", "is latched")]:
            self.assertNotIn(words, self.round())
            self.cabinet.ask(request)
            self.assertIn(words, self.round())

    def test_a_secret_that_is_typed_in_the_wrong_place_is_not_echoed(self):
        for config in ["[mqtt] password = hunter2", "[web]\nsecret =\nhunter2==", "hunter2=",
                       "[mqtt]\npasword hunter2=", "[audio]\npassword hunter2:"]:
            status = self.round(config)
            self.assertRegex(status, r"stdin:\d: ")
            self.assertNotIn("hunter2", status)

    def test_totals_that_were_cleared_are_not_taken_for_lost(self):
        self.cabinet.win()
        self.round()
        self.cabinet.ask("stats clear")
        self.assertNotIn("RECORDS", self.round())
