"""A restore is carried out once or not at all, and every report of it is true."""

import json
import shutil
import subprocess

from harness import DESK, SIMONCTL, run, until
from tools.test_history import SAMPLE, busy_days
from web import WebCase

COMMIT = ["records.json.new"]


class Restore(WebCase):
    def setUp(self):
        self.boot, self.cabinet = self.folder(), self.virtual("[cabinet]\ncoins_per_game = 1")

    def round(self):
        """Runs simon-desk, and returns the status file."""
        run(DESK, "--boot", self.boot, "--socket", self.cabinet.path, "--config", "/dev/null")
        return (self.boot / "simon-status.txt").read_text()

    def restart(self, names, injection):
        """The cabinet becomes a free one, because a paid one would save as it starts."""
        self.cabinet.stop()
        self.cabinet.config.write_text("[audio]\ndevice = none")
        self.cabinet.start(traced=self.cabinet.trace_options(names, injection))

    def backup(self, days=0, **records):
        backup = json.loads(SAMPLE.read_text())
        backup["records"].update(records)
        backup["days"] += map(json.loads, busy_days(days, ["classic"]).splitlines())
        file = self.folder() / "backup.json"
        file.write_text(json.dumps(backup))
        return file

    def restore_in_background(self, file):
        return self.enterContext(subprocess.Popen(
            [SIMONCTL, "--socket", self.cabinet.path, "restore", file], text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))

    def stats(self):
        return self.cabinet.ask("stats")

    def test_on_a_slow_disk_it_is_done_once_and_the_report_is_true(self):
        shutil.copy(SAMPLE, self.boot / "simon-restore.json")
        self.restart(COMMIT, "fsync:delay_enter=600s")
        self.assertIn("simon-restore.json is NOT FINISHED", self.round())
        self.cabinet.untrace()
        self.cabinet.wait(credits=3, faults=[])
        self.cabinet.ask("credits 23")
        self.assertIn("has been restored", self.round())
        self.assert_has(self.stats(), credits=23, restores=1)
        self.assertEqual([file.name for file in self.boot.glob("*restore*")],
                         ["simon-restored.json"])

    def test_of_two_requests_on_the_card_one_is_restored_and_the_other_named(self):
        shutil.copy(SAMPLE, self.boot / "simon-restore.json")
        other = shutil.copy(self.backup(credits=50), self.boot / "simon-restore.json.json")
        text = other.read_text()
        self.assertIn("simon-restore.json.json is NOT RESTORED", self.round())
        self.round()
        self.assert_has(self.stats(), credits=3, restores=1)
        self.assertEqual((self.boot / "simon-not-restored.json").read_text(), text)

    def test_no_failed_write_leaves_a_temporary_file(self):
        self.restart(COMMIT, "write:error=ENOSPC")
        self.cabinet.ask("coin")
        self.assertIn("free some space", self.cabinet.fault("E6"))
        result = self.cabinet.ctl("restore", SAMPLE)
        self.assertEqual(result.returncode, 1)
        self.assertIn("nothing is changed", result.stderr)
        self.cabinet.stop()
        self.assertCountEqual([file.name for file in self.cabinet.state.iterdir()],
                              ["records.json", "records.json.copy"])

    def test_of_two_restores_at_once_each_caller_hears_the_truth(self):
        self.cabinet.ask("credits 9")
        self.restart(COMMIT, "fsync:delay_enter=600s")
        callers = {credits: self.restore_in_background(self.backup(credits=credits))
                   for credits in (11, 12)}
        later = until(lambda: next((each for each in callers if callers[each].poll()), None))
        until(lambda: "fsync(" in self.cabinet.calls.read_text())
        self.cabinet.untrace()
        self.assertRegex(callers.pop(later).communicate()[1], "nothing is changed: another restore")
        credits, first = callers.popitem()
        self.assertEqual(first.communicate(), ("restored\n", ""))
        self.assert_has(self.stats(), credits=9 + credits, restores=1)

    def test_after_a_crash_the_caller_can_learn_what_happened(self):
        for name, credits, status in [("records.json.new", 0, 1), ("records.json.copy.new", 3, 0)]:
            self.restart([name], "fsync:signal=KILL")
            result = self.cabinet.ctl("restore", SAMPLE)
            self.assertEqual(result.returncode, 75, result.stderr)
            self.cabinet.kill()
            self.assert_has(self.cabinet.start().status(), credits=credits)
            question = result.stderr.split("run: simonctl")[1].split()
            self.assertEqual(self.cabinet.ctl(*question).returncode, status)

    def test_the_same_backup_on_the_card_is_a_new_request(self):
        self.restart(COMMIT, "fsync:delay_enter=600s")
        interrupted = self.restore_in_background(SAMPLE)
        until(lambda: "fsync(" in self.cabinet.calls.read_text())
        interrupted.kill()
        self.cabinet.untrace()
        until(lambda: "has been restored" in self.cabinet.log())
        for _ in range(2):
            self.assertEqual(self.cabinet.ctl("undo-restore").returncode, 0)
            shutil.copy(SAMPLE, self.boot / "simon-restore.json")
            self.assertIn("has been restored", self.round())
            self.assert_has(self.stats(), credits=3, restores=1)

    def test_a_remade_partition_says_what_came_back(self):
        for text, credits, words in [
            ("\ufeff" + SAMPLE.read_text(), 3, "now those of simon-backup.json"),
            (SAMPLE.read_text()[:300], 0, "All of them are lost.*cut short"),
            (None, 0, "All of them are lost.*no such file"),
        ]:
            cabinet, file = self.daemon("[audio]\ndevice = none", "--virtual"), self.folder() / "b"
            if text:
                file.write_text(text)
            cabinet.state.mkdir()
            (cabinet.state / "remade").symlink_to(file)
            cabinet.start()
            until(lambda: "being restored" not in cabinet.fault("E6"))
            self.assertRegex(cabinet.fault("E6"), words)
            cabinet.stop()
            self.assert_has(cabinet.start().status(), credits=credits, faults=[])

    def test_an_old_backup_does_not_wind_the_lifetime_meter_back(self):
        for lifetime_coins in 1234, 5:
            self.cabinet.ctl("restore", self.backup(lifetime_coins=lifetime_coins, coins=5))
        self.assert_has(self.stats(), lifetime_coins=1234, restores=1)

    def test_the_longest_backup_of_the_last_release_is_restored_and_downloaded_whole(self):
        games = ["classic", "practice", "grid", "extend", "elimination", "span", "code"]
        backup = json.loads(SAMPLE.read_text())
        backup["days"] = list(map(json.loads, busy_days(800, games).splitlines()))
        file = self.folder() / "backup.json"
        file.write_text(json.dumps(backup) + " " * (33 << 20))
        self.assertEqual(self.cabinet.ctl("restore", file).stderr, "")
        text = self.web(self.cabinet).ask("/api/days.csv?to=2025-12-31")[1]
        self.assertEqual(text.count("\n"), 1 + 7 * 800)
