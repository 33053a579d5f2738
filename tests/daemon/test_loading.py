"""A cabinet whose records are slow to read."""

from urllib.parse import quote

from harness import SHORT_GAME
from web import SECRET, WebCase

ROOM = SHORT_GAME + "[outputs]\nwin_hold = until-reset\n"
SOLVED = f"/link/{quote(SECRET)}/solved"


class Loading(WebCase):
    def restart_slowly(self, daemon):
        daemon.stop()
        daemon.start(traced=daemon.trace_options(["records.json"], "read:delay_enter=600s"))

    def test_a_solved_room_claims_nothing_and_a_press_does_not_erase_its_win(self):
        daemon = self.virtual(ROOM)
        daemon.ask("solve")
        self.restart_slowly(daemon)
        self.assertIn("still reading its records", daemon.ask("tap 1").get("message", ""))
        self.assert_has(daemon.status(), mode="loading", records="loading", faults=[], won=None,
                        latched=None, credits=None, tickets_owed=None, enabled=None)
        web = self.web(daemon)
        self.assertEqual([web.ask(path)[0] for path in [SOLVED, "/api/stats", "/api/days.csv"]],
                         [503] * 3)

        self.assertIn("stopped answering", daemon.fault("E6"))
        self.assert_has(daemon.ask("start"), ok=True, records="unreadable", won=None)
        self.assertEqual(web.ask(SOLVED)[0], 503)
        daemon.untrace()
        daemon.wait(records="ready", faults=[], latched=True, win_output=True)
        self.assertEqual(web.ask(SOLVED), (200, "yes"))

    def test_commands_and_coins_are_kept_and_win_over_the_stored_state(self):
        daemon = self.virtual(ROOM + "[cabinet]\ncoins_per_game = 1\n[hours]\nopen = 00:00-24:00\n")
        for request in ["coin", "sleep", "disable"]:
            daemon.ask(request)
        self.restart_slowly(daemon)
        for request in ["coin", "wake", "enable", "volume 15"]:
            self.assertTrue(daemon.ask(request)["ok"], request)
        daemon.untrace()
        daemon.wait(mode="play", credits=2, volume=15)
        daemon.stop()
        daemon.start().wait(mode="play", credits=2, volume=15)

    def test_solve_opens_the_lock_at_once(self):
        daemon = self.virtual(ROOM)
        self.restart_slowly(daemon)
        self.assert_has(daemon.ask("solve"), records="loading", won=True, win_output=True)
        daemon.untrace()
        daemon.wait(records="ready", latched=True)
