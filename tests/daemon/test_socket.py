"""The real daemon, through its socket and through simonctl."""

import os
import signal
import socket
import subprocess

from harness import SIMONCTL, Case, run, until

QUICK = "[classic]\nsequence = 2, 4\nspeed_up_at = none\nnote_length = 20ms\ngap = 10ms\n"


class Playing(Case):
    def test_a_game_is_told_event_by_event(self):
        daemon = self.virtual(QUICK)
        daemon.ask("reset")
        watcher = self.client(daemon)
        self.assert_has(watcher.ask("watch"), event="status", protocol=1, mode="play",
                        game="classic", phase="idle", round=0, completed=0, progress=0, lives=None,
                        strict=False, interrupted=False, digits="--", faults=[])
        daemon.ask("start")
        for answer in ["2", "1", "24"]:
            daemon.wait(phase="response")
            for pad in answer:
                self.assertTrue(daemon.ask(f"tap {pad}")["ok"])
        events = watcher.events_until("won")
        self.assertEqual([event["event"] for event in events],
                         "started round turn press round turn press mistake change turn press "
                         "press won".split())
        self.assert_has(events[6], pad=1, digits="Er")
        self.assert_has(events[-1], phase="won", completed=2, solved=False)

    def test_every_change_of_status_is_an_event(self):
        daemon = self.virtual("[cabinet]\ngames = classic, practice\n[outputs]\nwin_hold = 50ms")
        daemon.ask("reset")
        watcher = self.client(daemon, "watch")
        for request, name, fields in [
            ("volume 20", "volume", {"volume": 20}), ("strict", "strict", {"strict": True}),
            ("solve", "output", {"win_output": True}), ("status", "output", {"win_output": False}),
            ("status", "idle", {"phase": "idle"}), ("game", "game", {"digits": "Pr"}),
            ("status", "change", {"digits": "--"}), ("start", "turn", {"prompt": "Your turn"}),
        ]:
            daemon.ask(request)
            self.assert_has(watcher.events_until(name)[-1], **fields)

    def test_what_the_phase_does_not_accept_is_ignored(self):
        daemon = self.virtual("[classic]\nnote_length = 10s\nspeed_up_at = none\n")
        self.assert_has(daemon.ask("interrupt"), ok=False, error="ignored")
        self.assert_has(daemon.ask("tap 1"), ok=True, phase="playback")
        self.assert_has(daemon.ask("tap 1"), ok=False, error="ignored")
        self.assert_has(daemon.ask("interrupt"), phase="idle", interrupted=True)

    def test_a_leaving_client_lets_go_of_its_pads(self):
        daemon = self.virtual(QUICK)
        with daemon.connect() as holder:
            holder.ask("press 2")
            daemon.wait(phase="response")
            self.assertIn("already down", daemon.ask("tap 2")["message"])
        until(lambda: daemon.ask("tap 2")["ok"])

    def test_sequences_differ_between_runs(self):
        def first_series():
            daemon = self.virtual("[classic]\nfirst_round = 20\nspeed_up_at = none\n"
                                  "note_length = 20ms\ngap = 0\n")
            daemon.ask("start")
            viewer = self.client(daemon, "frames")
            tones = []
            while (frame := viewer.read())["phase"] != "response":
                tones.append(frame["tone"])
            return tones
        self.assertNotEqual(first_series()[:15], first_series()[:15])

    def test_nothing_reveals_an_unplayed_step(self):
        def told(sequence):
            daemon = self.virtual(f"[classic]\nsequence = {sequence}\n")
            daemon.ask("start")
            status = daemon.wait(phase="response")
            frame = daemon.ask("frames")
            del status["devices"], status["time"], status["run_id"], status["history_tag"]
            for name in "game_id", "started_at":
                del status[name], frame[name]
            del frame["time"]
            return status, frame
        self.assertEqual(told("1, 2, 3"), told("1, 4, 4"))

    def test_games_are_chosen_by_name_and_add_their_own_fields(self):
        daemon = self.virtual("[cabinet]\ngames = grid, practice\n[grid]\nlast_level = 4\n"
                              "[practice]\nsequence = 1, 3, 1\nshow_key = yes\n")
        self.assert_has(daemon.status(), game="grid", level=3, wins=0, practice_key=None,
                        secret_figures=[])
        self.assertIn("not on offer", daemon.ask("game classic")["message"])
        self.assert_has(daemon.ask("game chess"), error="usage")
        self.assert_has(daemon.ask("game Practice"), game="practice", digits="Pr", level=None)
        self.assert_has(daemon.ask("start"), practice_key=[1, 3, 1],
                        secret_figures=["practice_key", "answer", "entered"])
        self.assert_has(daemon.ask("start"), error="ignored")
        self.assert_has(daemon.ask("game grid"), error="ignored")


class Protocol(Case):
    def test_junk_gets_a_usage_error_and_the_connection_lives(self):
        client = self.client(self.virtual())
        for junk in [b"", b"dance", b"tap", b"tap 0", b"tap 5", b"tap 1 2", b"tap -1", b"start 1",
                     b"\xff\xfe\x1b[2J", b"sta\0tus", b'"%s%n', b"x" * 256]:
            client.socket.sendall(junk + b"\n")
            reply = client.read()
            self.assert_has(reply, ok=False, error="usage")
            self.assertTrue(reply["message"].isprintable())
        self.assertTrue(client.ask(" STATUS\r")["ok"])

    def test_an_overlong_line_is_refused_and_its_tail_is_no_request(self):
        daemon = self.virtual()
        client = self.client(daemon)
        self.assertIn("256", client.ask(" " * 257 + "start")["message"])
        self.assertIsNone(client.read())
        self.assertEqual(daemon.status()["phase"], "idle")

    def test_requests_may_come_in_pieces_or_together(self):
        client = self.client(self.virtual())
        for piece in [b"str", b"ict\nstrict\nstr", b"ict"]:
            client.socket.sendall(piece)
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([client.read()["strict"] for _ in range(3)], [True, False, True])

    def test_every_whole_line_is_carried_out_though_its_client_has_gone(self):
        daemon = self.virtual()
        for coins, stopping in [(1000, False), (1100, True)]:
            daemon.process.send_signal(signal.SIGSTOP)
            for _ in range(2 if stopping else 20):
                with daemon.connect() as client:
                    client.socket.sendall(b"coin\n" * 50)
            if stopping:
                daemon.process.terminate()
            daemon.process.send_signal(signal.SIGCONT)
            if stopping:
                daemon.stop()
                daemon.start()
            until(lambda: daemon.ask("stats").get("socket_coins") == coins)

    def test_a_stop_on_a_busy_machine_still_counts_every_coin_that_has_come(self):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        daemon.start(traced=["-e", "trace=recvmsg", "-e", "inject=recvmsg:delay_exit=20ms"])
        with daemon.connect() as client:
            client.socket.sendall(b"coin\n" * 30)
        daemon.stop()
        daemon.start().wait(records="ready")
        self.assertEqual(daemon.ask("stats")["socket_coins"], 30)

    def test_a_client_that_never_stops_asking_does_not_prevent_a_stop(self):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        # The delay lets the client read its replies in time, so that it is not dropped.
        daemon.start(traced=["-e", "trace=recvmsg", "-e", "inject=recvmsg:delay_exit=200us"])
        end = self.client(daemon).socket
        end.setblocking(True)
        for command in [["yes", "coin"], ["cat"]]:
            process = self.enterContext(subprocess.Popen(
                command, stdin=end, stdout=end if "yes" in command else subprocess.DEVNULL,
                stderr=subprocess.DEVNULL))
            self.addCleanup(process.kill)
        until(lambda: daemon.ask("stats").get("socket_coins"))
        daemon.stop()
        self.assertFalse(daemon.path.exists())

    def test_a_watcher_may_close_its_sending_half(self):
        daemon = self.virtual()
        watcher = self.client(daemon, "watch")
        watcher.socket.shutdown(socket.SHUT_WR)
        daemon.wait(mode="play")
        daemon.ask("start")
        self.assertEqual(watcher.events_until("started")[-1]["phase"], "playback")

    def test_the_seventeenth_client_is_told_busy(self):
        daemon = self.virtual()
        clients = [self.client(daemon, "status") for _ in range(16)]
        self.assert_has(self.client(daemon).read(), ok=False, error="busy")
        clients[0].close()
        until(lambda: daemon.status().get("ok"))

    def test_a_watcher_that_stops_reading_is_dropped(self):
        daemon = self.virtual()
        stalled, busy = self.client(daemon, "watch"), self.client(daemon)
        for _ in range(2000):
            self.assertTrue(busy.ask("reset")["ok"])
        self.assertLess(len(stalled.lines.readlines()), 2000)

    def test_a_client_that_reads_no_replies_is_cut_off_after_its_last_whole_line(self):
        daemon = self.virtual()
        self.client(daemon).socket.sendall(b"coin\n" * 2000 + b"volume 1")
        until(lambda: daemon.ask("stats")["socket_coins"] == 2000)
        self.assertEqual(daemon.status()["volume"], 70)

    def test_the_socket_is_0660_and_neither_stolen_nor_left_in_the_way(self):
        daemon = self.virtual()
        self.assertEqual(os.stat(daemon.path).st_mode & 0o777, 0o660)
        rival = run(*daemon.command)
        self.assertEqual(rival.returncode, 73)
        self.assertIn("stop the simond that has it", rival.stderr)
        daemon.kill()
        self.assertTrue(daemon.start().status()["ok"])


class Commands(Case):
    def test_status_gives_each_fault_with_its_fix(self):
        daemon = self.virtual("[audio]\ndevice = no_such_card\n")
        daemon.fault("E3")
        status = daemon.ctl("status")
        self.assertEqual(status.returncode, 1)
        self.assertRegex(status.stdout, r"E3: cannot open no_such_card: .*set \[audio\] device")

    def test_virtual_with_no_desktop_sound_is_no_fault(self):
        empty = self.folder() / "alsa.conf"
        empty.touch()
        daemon = self.daemon("", "--virtual").start(env={**os.environ, "ALSA_CONFIG_PATH": empty})
        until(lambda: daemon.device("sound")["state"] == "off")
        self.assertEqual(daemon.faults(), {})

    def test_watch_prints_a_line_for_each_event(self):
        daemon = self.virtual()
        daemon.ask("reset")
        with subprocess.Popen([SIMONCTL, "--socket", daemon.path, "watch"],
                              stdout=subprocess.PIPE, text=True) as watch:
            lines = [watch.stdout.readline()]
            daemon.ask("start")
            lines.append(watch.stdout.readline())
            watch.terminate()
        self.assertRegex("".join(lines), r"status +classic, idle\nstarted +classic, playback")
