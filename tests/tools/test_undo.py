"""A restore adds what a card has counted, once, and can be taken back."""

import json
import shutil

from harness import SHORT_GAME, SOURCE, until
from tools.test_history import SAMPLE
from web import WebCase

PAID = (SHORT_GAME + "[tickets]\nper_win = 5\n[outputs]\nwin_hold = 10ms\n"
        "[cabinet]\ncoins_per_game = 1\n")


class Undo(WebCase):
    def cabinet(self, name="Hall", credits=0):
        daemon = self.virtual(PAID + f"name = {name}")
        daemon.ask(f"credits {credits}")
        return daemon

    def backup(self, daemon):
        file = self.folder() / "backup.json"
        file.write_text(daemon.ctl("backup").stdout)
        return file

    def restore(self, daemon, file):
        self.assertEqual(daemon.ctl("restore", file).stderr, "")

    def table(self, daemon, name):
        return json.loads(daemon.ctl("--json", name).stdout)[name]

    def free_credits(self, daemon):
        """Returns the credits given in each period. The books and the days must agree."""
        periods = [row["free_credits"] for row in self.table(daemon, "periods")]
        self.assertEqual(daemon.ask("stats")["books"]["given"], sum(periods))
        self.assertEqual(sum(row.get("free_credits", 0) for row in self.table(daemon, "days")),
                         sum(periods))
        return periods

    def test_a_new_cards_takings_add_to_the_old_cards_once(self):
        file, new = self.backup(self.cabinet(credits=30)), self.cabinet(credits=40)
        for _ in range(2):
            self.restore(new, file)
            self.assertEqual(self.free_credits(new), [70])
            self.assert_has(new.ask("stats"), credits=70, restores=1)

    def test_the_wrong_backup_is_undone_after_a_power_cut_and_later_counts_stay(self):
        ours, other = self.cabinet(credits=30), self.cabinet("Caf\u00e9", 4700)
        other.ask("collect")
        other.ask("volume 15")
        other.win()
        own_backup = self.backup(ours)
        self.restore(ours, self.backup(other))
        self.restore(ours, own_backup)
        for request in ["coin", "collect", "coin"]:
            ours.ask(request)
        self.assertEqual(self.free_credits(ours), [4700, 31, 1])
        until(lambda: '"credits":4731' in (ours.state / "records.json.copy").read_text())
        ours.kill()
        self.assertRegex(ours.start().ctl("undo-restore").stdout, "of Caf\u00e9 from 20")
        self.assertEqual(self.free_credits(ours), [31, 1])
        self.assert_has(ours.status(), credits=32, tickets_owed=0, volume=70, best=0)
        self.assertIn("no restore to undo", ours.ctl("undo-restore").stderr)

    def test_the_last_eight_restores_can_be_undone(self):
        ours = self.cabinet()
        for origin in range(1, 11):
            backup, file = json.loads(SAMPLE.read_text()), self.folder() / "backup.json"
            backup["records"]["origin"] = origin
            file.write_text(json.dumps(backup))
            self.restore(ours, file)
        for left in range(9, 1, -1):
            self.assertEqual(ours.ctl("undo-restore").returncode, 0)
            self.assert_has(ours.ask("stats"), lifetime_coins=1234 * left, credits=3 * left)
        self.assertEqual(ours.ctl("undo-restore").returncode, 1)
        self.assertEqual(list(ours.state.glob("undo*")), [])

    def test_a_restore_is_undone_after_more_collections_than_are_kept(self):
        ours = self.cabinet()
        for credits in 5, 7:
            for _ in range(60):
                self.assertTrue(ours.ask("collect")["ok"])
            self.restore(ours, self.backup(self.cabinet(credits=credits)))
        self.assertEqual(ours.ctl("undo-restore").stderr, "")
        self.assert_has(ours.ask("stats"), credits=5)

    def test_an_older_backup_of_this_card_lowers_nothing_and_pays_no_ticket_again(self):
        daemon = self.cabinet(credits=2)
        daemon.win()
        file = self.backup(daemon)
        daemon.ask("tickets 0")
        until(lambda: daemon.ask("start")["ok"])
        daemon.win()
        before = daemon.ask("stats")
        self.restore(daemon, file)
        self.assertEqual(daemon.ask("stats"), before)
        self.assert_has(before, tickets_earned=10, tickets_owed=5)
        self.assertEqual((before["books"]["tickets_earned"], before["games"]["classic"]["scores"]),
                         (10, [0, 2]))

    def test_a_paid_game_that_outlasts_an_undo_is_still_charged(self):
        daemon = self.cabinet()
        self.restore(daemon, SAMPLE)
        daemon.ask("start")
        self.assertEqual(daemon.ctl("undo-restore").returncode, 0)
        daemon.wait(phase="response")
        daemon.ask("tap 1")
        self.assert_has(daemon.ask("stats")["books"], opening=1, spent=1, held=0, coins=0)

    def test_an_upgraded_card_has_one_figure_and_its_own_old_backups_add_nothing(self):
        for release in "1.1.0", "1.2.0":
            folder = SOURCE / "tests/released" / release
            daemon = self.daemon(PAID + "[audio]\ndevice = none", "--virtual")
            shutil.copytree(folder / "state", daemon.state)
            before = daemon.start().ask("stats")
            self.assertEqual((before["books"]["coins"], before["books"]["tickets_earned"]),
                             (before["lifetime_coins"], before["tickets_earned"]))
            self.restore(daemon, folder / "simon-backup.json")
            self.assertEqual(daemon.ask("stats"), before)
            periods = json.loads(daemon.ctl("--json", "periods").stdout)
            self.assertEqual(
                sum(row["coins"] for row in [periods["earlier"], *periods["periods"]]),
                before["lifetime_coins"])

    def test_settings_shows_what_a_backup_would_add_and_undoes_only_the_restore_that_it_names(self):
        web = self.scratch("[cabinet]\nname = Caf\u00e9 / bar")
        other = self.cabinet("Hall", 4)
        for _ in range(3):
            other.stop()
            other.start().ask("coin")
        text = self.backup(other).read_text()
        shown = web.admin("backup", text)[1]
        self.assert_has(shown, name="Hall", cabinet="Caf\u00e9 / bar", days=1,
                        date=other.status()["today"])
        self.assertEqual(shown["adds"]["credits"], 7)
        self.assertEqual(web.admin(f"restore/{shown['id']}", text)[0], 200)
        self.assertEqual(web.admin("backup", text)[1]["adds"]["credits"], 0)
        self.assertEqual(web.admin("restore/5", SAMPLE.read_text())[0], 200)
        self.assertEqual(web.admin(f"undo-restore/{shown['id']}", "")[0], 409)
        for _ in range(2):
            self.assertEqual(web.admin("undo-restore/5", "")[0], 200)
        self.assert_has(web.admin("last-restore")[1]["restore"], id=shown["id"], name="Hall")
        with web.open("/api/backup", secret=web.admin_secret) as response:
            self.assertEqual(response.headers.get_filename(),
                             f"simon-backup-Caf\u00e9---bar-{shown['date']}.json")
