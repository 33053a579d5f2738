"""What the daemon stores, and what it makes of files that have been damaged."""

import json
import shutil
import tempfile
from pathlib import Path

from harness import SHORT_GAME, SOURCE, Case, run, until

SAMPLE = SOURCE / "tests/released/1.0.0/state/records.json"
PAID = "[cabinet]\ncoins_per_game = 2\n[classic]\nlives = 1\n[outputs]\nwin_hold = until-reset\n"


class Records(Case):
    def stored(self, daemon, **fields):
        def matches():
            file = daemon.state / "records.json.copy"
            return file.exists() and fields.items() <= json.loads(file.read_text()).items()
        until(matches)

    def test_stats_are_shown_and_cleared(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        shutil.copy(SAMPLE, daemon.state / "records.json")
        stats = daemon.start().ask("stats")
        self.assert_has(stats, coins=80, socket_coins=4, lifetime_coins=1234, credits=3, volume=35,
                        latched=True)
        self.assert_has(stats["games"]["classic"], plays=41, wins=3, best=20, mean=7)
        self.assert_has(stats["buttons"]["pad 1"], presses=900, glitches=7, worst_bounce_us=3200)
        self.assertRegex(daemon.ctl("stats").stdout, r"grid +2 +0 +4 +2.5\n(.*\n)*pad 1 .* 3.2 ms")

        stats = daemon.ask("stats clear")
        self.assert_has(stats, coins=0, lifetime_coins=1234, credits=3)
        self.assertEqual(stats["buttons"]["pad 1"]["presses"] + stats["games"]["grid"]["best"], 0)

    def test_records_from_before_a_game_or_a_counter_existed_are_whole(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        older = json.loads(SAMPLE.read_text())
        del older["socket_coins"], older["games"]["grid"], older["games"]["classic"]["points"]
        (daemon.state / "records.json").write_text(json.dumps(older))
        stats = daemon.start().ask("stats")
        self.assert_has(stats, credits=3, socket_coins=0)
        self.assert_has(stats["games"]["classic"], plays=41, points=0)

    def test_a_kill_keeps_the_latch_and_the_volume_and_refunds_the_game(self):
        daemon = self.virtual(PAID)
        for request in ["coin", "coin", "coin", "start", "volume 25%"]:
            daemon.ask(request)
        self.assertEqual(daemon.status()["credits"], 1)
        self.stored(daemon, volume=25)
        daemon.kill()
        self.assert_has(daemon.start().status(), credits=3, volume=25, win_output=False)
        daemon.ask("solve")
        self.stored(daemon, latched=True)
        daemon.kill()
        self.assert_has(daemon.start().status(), win_output=True)
        self.assertIn("latched", daemon.ask("start")["message"])

    def test_a_stop_saves_what_has_only_just_happened(self):
        daemon = self.virtual(PAID)
        for request in ["coin", "coin", "start"]:
            daemon.ask(request)
        daemon.stop()
        stats = daemon.start().ask("stats")
        self.assertEqual((stats["credits"], stats["games"]["classic"]["plays"]), (2, 0))

    def test_a_damaged_file_is_set_aside_and_the_copy_is_used(self):
        daemon = self.virtual(PAID)
        daemon.ask("coin")
        daemon.stop()
        file = daemon.state / "records.json"
        good = file.read_bytes()
        damaged = [b"", good[:99], bytes(len(good)), b"{}", b"[" * 9999, good + bytes(70000),
                   good.replace(b'"credits":1', b'"credits":-1')]
        for data in damaged:
            file.write_bytes(data)
            self.assert_has(daemon.start().status(), credits=1, faults=[])
            until(lambda: file.exists() and daemon.device("storage")["state"] == "ok")
            daemon.stop()
            self.assertEqual(json.loads(file.read_text())["credits"], 1)
        self.assertCountEqual([bad.read_bytes() for bad in daemon.state.glob("*.bad*")], damaged)

    def test_one_changed_character_in_a_copy_loses_nothing(self):
        daemon = self.virtual(PAID)
        daemon.ask("credits 23")
        daemon.stop()
        file = daemon.state / "records.json"
        good = file.read_text()
        damaged = [good.replace(old, new) for old, new in [
            ('"credits"', '"credids"'), ('"credits":23', '"credits":13'),
            ('"credits_added"', '"credits_addet"'), ('"version":2', '"version":9')]]
        for text in damaged:
            file.write_text(text)
            self.assert_has(daemon.start().ask("stats"), credits=23, credits_added=23)
            daemon.stop()
            self.assertEqual(json.loads(file.read_text())["credits"], 23)
        self.assertCountEqual([bad.read_text() for bad in daemon.state.glob("*.bad*")], damaged)

    def test_copies_that_an_older_version_has_rewritten_are_whole(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        for file in daemon.state.glob("records.json*"):
            file.write_text(file.read_text().replace('"credits":0', '"credits":7'))
        self.assert_has(daemon.start().status(), credits=7, faults=[])

    def test_other_records_that_are_copied_in_while_it_runs_are_not_written_over(self):
        daemon = self.virtual(PAID)
        self.stored(daemon, credits=0)
        shutil.copy(SAMPLE, daemon.state / "incoming")
        (daemon.state / "incoming").rename(daemon.state / "records.json")
        daemon.ask("coin")
        self.stored(daemon, credits=1)
        self.assertEqual((daemon.state / "records.json.bad").read_text(), SAMPLE.read_text())

    def test_newer_records_are_a_fault_and_are_left_untouched(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        (daemon.state / "records.json").write_text('{"version": 3, "credits": [7]}')
        before = {file: file.read_text() for file in daemon.state.iterdir()}
        self.assertIn("a newer simond wrote", daemon.start().fault("E6"))
        self.assert_has(daemon.ask("coin"), records="too new", credits=1)
        self.assertEqual(daemon.ctl("status").returncode, 1)
        daemon.stop()
        self.assertEqual({file: file.read_text() for file in daemon.state.iterdir()}, before)

    def test_with_both_copies_damaged_the_status_says_so_and_saving_goes_on(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        for file in daemon.state.glob("records.json*"):
            file.write_text("{")
        self.assertIn("records.json.bad", daemon.start().fault("E6"))
        self.assertEqual([bad.read_text() for bad in daemon.state.glob("*.bad")], ["{", "{"])
        daemon.ask("coin")
        self.stored(daemon, credits=1)
        self.assertEqual(daemon.ctl("status").returncode, 1)
        daemon.stop()
        self.assert_has(daemon.start().status(), credits=1, faults=[])

    def test_fields_that_a_later_release_added_are_kept(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        later = {**json.loads(SAMPLE.read_text()), "tokens": 5}
        (daemon.state / "records.json").write_text(json.dumps(later))
        daemon.start().ask("coin")
        self.stored(daemon, credits=4, tokens=5)

    def test_a_second_daemon_on_one_state_folder_refuses_to_start(self):
        first, second = self.virtual(PAID), self.daemon(PAID, "--virtual")
        result = run(*second.command, "--state", first.state, timeout=30)
        self.assertEqual(result.returncode, 73)
        self.assertIn("another simond keeps its records", result.stderr)
        self.assertFalse(second.path.exists())

    def test_a_latch_does_not_outlive_until_reset(self):
        daemon = self.virtual(PAID)
        daemon.ask("solve")
        daemon.stop()
        daemon.config.write_text("[outputs]\nwin_hold = 500ms\n")
        self.assert_has(daemon.start().status(), latched=False, win_output=False)
        self.assertTrue(daemon.ask("start")["ok"])

    def test_e6_is_raised_while_saving_fails_and_nothing_is_lost(self):
        daemon = self.virtual(PAID)
        self.stored(daemon, credits=0)
        (daemon.state / "records.json.new").mkdir()
        daemon.ask("coin")
        self.assertIn(str(daemon.state), daemon.fault("E6"))
        daemon.ask("coin")
        (daemon.state / "records.json.new").rmdir()
        daemon.wait(faults=[])
        self.stored(daemon, credits=2)

    def mountable(self):
        """Returns a daemon whose state folder is a link, and a function that moves the link."""
        link = self.folder() / "state"
        daemon = self.daemon(PAID + "[audio]\ndevice = none", "--virtual", "--state", link)
        daemon.state = link

        def mount(folder):
            link.with_name("new").symlink_to(folder)
            link.with_name("new").rename(link)
        return daemon, mount

    def test_a_folder_that_turns_up_late_is_read_and_merged(self):
        (daemon, mount), volume = self.mountable(), self.folder()
        shutil.copy(SAMPLE, volume)
        mount(volume / "absent/state")
        daemon.start().ask("coin")
        daemon.fault("E6")
        mount(volume)
        daemon.stop()
        self.assert_has(daemon.start().ask("stats"), credits=4, socket_coins=5, volume=35)

    def test_a_mount_over_the_folder_asks_for_a_restart_and_neither_loses_anything(self):
        (daemon, mount), under, volume = self.mountable(), self.folder(), self.folder()
        shutil.copy(SAMPLE, volume)
        mount(under)
        daemon.start().ask("coin")
        mount(volume)
        daemon.ask("coin")
        self.assertIn("restart simond", daemon.fault("E6"))
        self.assertEqual(daemon.ctl("backup").returncode, 1)
        daemon.ask("coin")
        daemon.stop()
        self.assertEqual([file.read_text() for file in volume.iterdir()], [SAMPLE.read_text()])
        mount(under)
        self.assert_has(daemon.start().status(), credits=3, latched=False, faults=[])

    def test_days_that_cannot_be_filed_are_kept_in_the_records(self):
        daemon = self.virtual(SHORT_GAME)
        daemon.stop()
        (daemon.state / "history.db").mkdir()
        for _ in range(3):
            self.assertIn("history.db", daemon.start().fault("E6"))
            daemon.win()
            daemon.stop()
        (daemon.state / "history.db").rmdir()
        daemon.start().wait(faults=[])
        self.stored(daemon, unfiled=[])
        self.assertEqual(sum(int(row["wins"] or 0) for row in daemon.days()), 3)

    def test_a_history_that_cannot_be_read_is_a_fault(self):
        daemon = self.virtual()
        daemon.stop()
        shutil.copy(SAMPLE.parents[2] / "1.1.0/state/days.jsonl", daemon.state)
        daemon.start(traced=daemon.trace_options(["days.jsonl"], "read,pread64:error=EIO"))
        self.assertIn("days.jsonl", daemon.fault("E6"))
        daemon.untrace()
        daemon.wait(faults=[])

    def test_records_in_memory_are_a_fault_unless_the_cabinet_is_free(self):
        state = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/dev/shm")))
        for config, fault in [("coins_per_game = 1", True), ("", False),
                              ("[outputs]\nwin_hold = until-reset", True)]:
            daemon = self.daemon(f"[audio]\ndevice = none\n[cabinet]\nchip = absent\n{config}",
                                 "--state", state).start()
            self.assertRegex(daemon.device("storage")["detail"], "in memory.*raspi-config")
            self.assertEqual("E6" in daemon.faults(), fault, config)
            daemon.stop()

    def test_won_lasts_over_a_restart_until_a_reset_and_is_not_restored(self):
        daemon, backup = self.virtual(), self.folder() / "backup"
        daemon.ask("solve")
        daemon.stop()
        self.assert_has(daemon.start().status(), won=True, win_output=False)
        backup.write_text(daemon.ctl("backup").stdout)
        daemon.ask("reset")
        daemon.stop()
        self.assertEqual(daemon.start().ctl("restore", backup).returncode, 0)
        self.assert_has(daemon.status(), won=False)

    def test_a_debt_can_be_settled_by_hand_after_the_card_has_failed(self):
        daemon = self.virtual()
        daemon.ask("tickets 6")
        self.stored(daemon, tickets_owed=6)
        file = daemon.state / "records.json"
        kept = file.rename(daemon.state / "kept")
        file.mkdir()
        daemon.fault("E6")
        self.assertTrue(daemon.ask("tickets 0")["ok"])
        file.rmdir()
        kept.rename(file)
        self.stored(daemon, tickets_owed=0)
