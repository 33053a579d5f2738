"""What the daemon stores, and what it makes of files that have been damaged."""

import json
import shutil
import tempfile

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

    def test_case_20_a_damaged_file_is_set_aside_and_the_copy_is_used(self):
        daemon = self.virtual(PAID)
        daemon.ask("coin")
        daemon.stop()
        file = daemon.state / "records.json"
        good = file.read_bytes()
        damaged = [b"", good[:99], bytes(len(good)), b"{}", b"[" * 9999, good + bytes(70000),
                   good.replace(b'"credits": 1', b'"credits": -1')]
        for data in damaged:
            file.write_bytes(data)
            self.assert_has(daemon.start().status(), credits=1, faults=[])
            until(lambda: file.exists() and daemon.device("storage")["state"] == "ok")
            daemon.stop()
            self.assertEqual(file.read_bytes(), good)
        self.assertCountEqual([bad.read_bytes() for bad in daemon.state.glob("*.bad*")], damaged)

    def test_case_44_newer_records_are_a_fault_and_are_left_untouched(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        (daemon.state / "records.json").write_text('{"version": 2, "credits": [7]}')
        before = {file: file.read_text() for file in daemon.state.iterdir()}
        self.assertIn("a newer simond wrote", daemon.start().fault("E6"))
        daemon.ask("coin")
        self.assertEqual(daemon.ctl("status").returncode, 1)
        daemon.stop()
        self.assertEqual({file: file.read_text() for file in daemon.state.iterdir()}, before)

    def test_case_44_with_both_copies_damaged_the_status_says_so_and_saving_goes_on(self):
        daemon = self.virtual(PAID)
        daemon.stop()
        for file in daemon.state.glob("records.json*"):
            file.write_text("{")
        self.assertIn("records.json.bad", daemon.start().fault("E6"))
        self.assertEqual(len(list(daemon.state.glob("*.bad"))), 2)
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

    def test_case_47_a_second_daemon_on_one_state_folder_refuses_to_start(self):
        first, second = self.virtual(PAID), self.daemon(PAID, "--virtual")
        result = run(*second.command, "--state", first.state, timeout=30)
        self.assertEqual(result.returncode, 73)
        self.assertIn("another simond keeps its records", result.stderr)
        self.assertFalse(second.path.exists())

    def test_case_36_a_latch_does_not_outlive_until_reset(self):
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

    def test_case_45_records_that_turn_up_late_are_taken_up_with_what_happened_meanwhile(self):
        for mounted_over in [False, True]:
            late, mount = self.folder(), self.folder() / "mount"
            (late / "state").mkdir()
            shutil.copy(SAMPLE, late / "state/records.json")
            daemon = self.daemon(PAID, "--virtual", "--state", mount / "state")
            daemon.state = mount / "state"
            if mounted_over:
                mount.symlink_to(self.folder())
            daemon.start().ask("coin")
            self.stored(daemon, credits=1) if mounted_over else daemon.fault("E6")
            mount.with_name("new").symlink_to(late)
            mount.with_name("new").rename(mount)
            daemon.ask("coin")
            daemon.stop()
            self.assert_has(daemon.start().ask("stats"), credits=5, socket_coins=6, volume=35)

    def test_a_history_that_cannot_be_written_costs_no_coin_and_no_earlier_day(self):
        daemon = self.virtual(SHORT_GAME + "[cabinet]\ncoins_per_game = 1")
        daemon.ask("coin")
        daemon.win()
        daemon.stop()
        (daemon.state / "days.jsonl").mkdir()
        self.assertIn("days.jsonl", daemon.start().fault("E6"))
        daemon.ask("coin")
        daemon.stop()
        (daemon.state / "days.jsonl").rmdir()
        daemon.start().wait(faults=[], credits=1)
        self.assertEqual(sum(int(row["wins"] or 0) for row in daemon.days()), 1)

    def test_what_a_late_volume_has_taken_over_does_not_come_back_at_the_next_boot(self):
        under, link = self.folder(), self.folder() / "state"
        volume = self.enterContext(tempfile.TemporaryDirectory(dir="/dev/shm"))
        daemon = self.daemon(PAID, "--virtual", "--state", link)
        daemon.state = link

        def mount(folder):
            link.with_name("new").symlink_to(folder)
            link.with_name("new").rename(link)
        mount(under)
        daemon.start().ask("solve")
        self.stored(daemon, latched=True)
        mount(volume)
        daemon.ask("reset")
        daemon.stop()
        mount(under)
        self.assert_has(daemon.start().status(), latched=False)

        # Records from an earlier run have not all been carried over, and so are left alone.
        daemon.stop()
        daemon.start()
        mount(volume)
        daemon.ask("coin")
        daemon.stop()
        self.assertTrue((under / "records.json").exists())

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
        self.stored(daemon, tickets_owed=0, tickets_removed=6)
