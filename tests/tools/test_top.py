"""The top ten, over restarts, days and cards."""

from daemon.test_hours import clock_at
from web import WebCase

GAME = ("[classic]\nsequence = 1\nspeed_up_at = none\nnote_length = 10ms\n[audio]\ndevice = none\n"
        "[hours]\ntimezone = UTC\n")


def win(daemon, mistakes=0):
    daemon.ask("start")
    for pad in [2] * mistakes + [1]:
        daemon.wait(phase="response")
        result = daemon.ask(f"tap {pad}")["result"]
    daemon.ask("reset")
    return result


def mistakes(daemon):
    top = daemon.ask("top")
    return [[game["mistakes"] for game in top[name]] for name in ("today", "month", "ever")]


class Top(WebCase):
    def at(self, utc, daemon=None):
        daemon = daemon or self.daemon(GAME, "--virtual")
        daemon.stop()
        daemon.start(env=clock_at(utc)).wait(records="ready")
        return daemon

    def test_a_perfect_score_can_be_beaten_and_each_list_has_its_time(self):
        daemon = self.at("2027-01-30 12:00:00")
        self.assertEqual([win(daemon, count)["best"] for count in (1, 0)], ["ever", "ever"])
        self.at("2027-01-31 12:00:00", daemon)
        self.assert_has(win(daemon, 2), best="today", place={"today": 1, "month": 3, "ever": 3})
        self.assertEqual(mistakes(daemon), [[2], [0, 1, 2], [0, 1, 2]])
        self.assertRegex(daemon.ctl("top").stdout, r"today .*\n1 +1 +2 +\d+  2027-01-31 12:00\n")
        self.assertEqual(self.web(daemon, "").ask("/api/top")[1], daemon.ask("top"))
        self.assertEqual(mistakes(self.at("2027-02-01 12:00:00", daemon)), [[], [], [0, 1, 2]])
        win(self.at("1999-01-01 12:00:00", daemon))
        self.assertEqual(mistakes(daemon), [[0], [], [0, 0, 1, 2]])
        self.assertEqual(mistakes(self.at("1999-01-01 12:00:00", daemon))[0], [])

    def test_a_restore_brings_the_lists_once_and_an_undo_takes_only_those_back(self):
        old, new = self.at("2027-01-30 12:00:00"), self.at("2027-01-30 13:00:00")
        backup = self.folder() / "backup.json"
        win(old, 1)
        backup.write_text(old.ctl("backup").stdout)
        for _ in range(2):
            new.ctl("restore", backup).check_returncode()
        win(new)
        self.assertEqual(mistakes(new), [[0, 1]] * 3)
        new.ctl("undo-restore").check_returncode()
        self.assertEqual(mistakes(new), [[0]] * 3)
        # A card's own backup brings back a list that was cleared.
        self.assertIn("no game has a score yet", old.ctl("top", "clear").stdout)
        old.ctl("restore", backup).check_returncode()
        win(old)
        self.assertEqual(mistakes(old), [[0, 1]] * 3)
        old.ctl("undo-restore").check_returncode()
        self.assertEqual(mistakes(self.at("2027-01-30 14:00:00", old)), [[0]] * 3)
