"""The operator's commands, and reloading."""

import signal

from harness import Case, until

SILENT = "\n[audio]\ndevice = none\n"


class Commands(Case):
    def test_modes_coins_and_solve_are_sent_to_a_watcher(self):
        daemon = self.virtual("[cabinet]\ncoins_per_game = 1\n[classic]\nlives = 1\n")
        daemon.ask("reset")
        watcher = self.client(daemon, "watch")
        for request in ["coin", "start", "sleep", "service on", "service off", "wake", "solve"]:
            self.assertTrue(daemon.ask(request)["ok"])
        events = watcher.events_until("won")
        self.assertEqual([event["mode"] for event in events if event["event"] == "mode"],
                         ["asleep", "service", "asleep", "play"])
        self.assert_has(events[0], event="coin", credits=1)
        self.assert_has(events[4], event="interrupted", credits=1)
        self.assert_has(events[-1], solved=True, win_output=True)

    def test_bad_arguments_say_what_to_write(self):
        daemon = self.virtual()
        for request, fix in [("volume 101", "0 to 100"), ("volume", "0 to 100"),
                             ("service", "service on"), ("stats all", "stats clear")]:
            self.assertIn(fix, daemon.ask(request)["message"])

    def test_a_stuck_pad_is_e5_until_it_is_released(self):
        daemon = self.virtual("[buttons]\nstuck = 200ms\n")
        with daemon.connect() as holder:
            holder.ask("press 3")
            self.assertRegex(daemon.fault("E5"), "pad 3 stays down.*write active-high pull-up")
        daemon.wait(faults=[], interrupted=True)


class Reload(Case):
    def reload(self, daemon, config):
        daemon.config.write_text(config + SILENT)
        daemon.process.send_signal(signal.SIGHUP)

    def test_it_waits_for_the_game_and_for_the_win_output(self):
        daemon = self.virtual("[outputs]\nwin_hold = until-reset\n")
        daemon.ask("start")
        self.reload(daemon, "[classic]\nsteps = 7")
        until(lambda: "wait until the game is over" in daemon.device("config")["detail"])
        self.assert_has(daemon.ask("solve"), rounds=20)
        daemon.wait(phase="idle", rounds=20, win_output=True)
        daemon.ask("reset")
        daemon.wait(rounds=7)

    def test_after_a_pulsed_win_it_says_that_it_waits_for_reset(self):
        daemon = self.virtual("[outputs]\nlatch = yes\nwin_hold = 10ms\n")
        daemon.ask("solve")
        self.reload(daemon, "[classic]\nsteps = 7")
        until(lambda: "wait until Reset releases" in daemon.device("config")["detail"])
        daemon.ask("reset")
        daemon.wait(rounds=7)
        self.assertNotIn("wait", daemon.device("config")["detail"])

    def test_a_stray_press_does_not_hold_up_a_new_code_but_a_stage_that_is_won_does(self):
        code = "[cabinet]\ngames = code\n[code]\ntimeout = 500ms\nstage2 = 4\nstage1 = "
        daemon = self.virtual(code + "1, 2")
        daemon.wait(mode="play")
        self.assertTrue(daemon.ask("tap 3")["ok"])
        self.reload(daemon, code + "2\nshow_key = yes")
        daemon.wait(figures=["practice_key", "answer", "entered"])
        daemon.ask("start")
        daemon.ask("tap 2")
        daemon.wait(round=2, phase="response")
        self.reload(daemon, code + "3")
        until(lambda: "wait until the game is over" in daemon.device("config")["detail"])
        self.assert_has(daemon.status(), round=2)

    def test_a_bad_file_leaves_the_old_one_running_until_it_is_fixed(self):
        daemon = self.virtual("[classic]\nsteps = 7")
        self.reload(daemon, "[classic]\n\nsteps = 0")
        self.assertIn("simon.ini:3:", daemon.fault("E1"))
        daemon.wait(digits="03", rounds=7)
        # An editor that has only emptied the file so far must not bring in the defaults.
        daemon.config.write_text("")
        until(lambda: "no setting in it" in daemon.fault("E1"))
        self.assertEqual(daemon.status()["rounds"], 7)
        daemon.config.write_text("[classic]\nsteps = 9" + SILENT)
        daemon.wait(faults=[], rounds=9)
        self.assertEqual(daemon.log().count("E1 "), 3)

    def test_an_emptied_file_takes_neither_the_price_nor_the_latch_away(self):
        daemon = self.on_search_path(self.folder())
        daemon.config.write_text("[cabinet]\ncoins_per_game = 2\n[outputs]\nlatch = yes" + SILENT)
        daemon.start().wait(records="ready")
        daemon.ask("solve")
        stored = until(lambda: [file.read_text() for file in daemon.state.glob("last-good.ini")])
        for blank in "", "\ufeff; a comment\r\n[cabinet]\r\n":
            daemon.config.write_text(blank)
            daemon.ask("reload")
            for _ in "reload", "restart":
                self.assertRegex(daemon.fault("E1"), r"no setting in it.*\[cabinet\] and pads = 4")
                daemon.wait(coins_per_game=2, latched=True, won=True)
                daemon.stop()
                daemon.start()
        self.assertEqual([(daemon.state / "last-good.ini").read_text()], stored)
        daemon.ask("reset")
        self.reload(daemon, "[cabinet]\npads = 4")
        daemon.wait(coins_per_game=0, faults=[])

    def test_an_empty_file_gives_the_defaults_on_a_new_cabinet_and_at_each_later_start(self):
        daemon = self.on_search_path(self.folder())
        daemon.config.touch()
        for _ in range(2):
            daemon.start().wait(faults=[], rounds=20, records="ready")
            until((daemon.state / "last-good.ini").exists)
            daemon.stop()

    def test_every_worker_runs_and_reloads_while_its_hardware_is_missing(self):
        config = ("[cabinet]\nchip = absent\n[pad 1]\nlamp = missing:{0}\n[audio]\ndevice = null\n"
                  "[pixels]\ndevice = /dev/null\nper_pad = {0}\n[classic]\nsteps = {0}\n")
        states = {"config": "ok", "gpio": "failed", "buzzer": "off", "sound": "ok", "sounds": "off",
                  "expanders": "failed", "encoders": "off", "pixels": "failed", "display": "failed",
                  "storage": "ok", "clock": "ok"}
        daemon = self.daemon(config.format(1)).start()
        for steps in [2, 3]:
            daemon.config.write_text(config.format(steps))
            daemon.process.send_signal(signal.SIGHUP)
            daemon.wait(rounds=steps)
            for name, state in states.items():
                with self.subTest(steps=steps, device=name):
                    until(lambda: daemon.device(name)["state"] == state)
            daemon.ask("start")
            daemon.wait(phase="response")
            daemon.ask("reset")
        self.assertEqual(list(daemon.faults()), ["E2", "E4"])
