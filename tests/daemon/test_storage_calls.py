"""Each system call of a load and of a save fails, hangs, and is the last before a crash."""

import json
import shutil
import signal

from harness import SOURCE, Case, check_each, numbered_calls, until

SAMPLE = SOURCE / "tests/released/1.0.0/state/records.json"
CONFIG = "[cabinet]\ncoins_per_game = 1\n[audio]\ndevice = none\n"
COPIES = ["records.json", "records.json.copy"]


class Calls(Case):
    def prepared(self):
        """The sample has 3 credits, and lacks the newer games, so it is saved again at once."""
        daemon = self.daemon(CONFIG, "--virtual")
        daemon.state.mkdir()
        for name in COPIES:
            shutil.copy(SAMPLE, daemon.state / name)
        return daemon

    def tracing(self, daemon, injection=None):
        return daemon.trace_options(["", *COPIES, *(f"{name}.new" for name in COPIES)], injection)

    def calls(self):
        """(name, n) for the nth call of that name, up to the end of the first save."""
        daemon = self.prepared()
        daemon.start(traced=self.tracing(daemon))
        until(lambda: daemon.calls.read_text().count("fsync(") >= 3)
        text = daemon.calls.read_text()
        daemon.stop()
        calls = numbered_calls(text[:text.rindex("fsync(") + 6])
        self.assertLessEqual({"openat", "flock", "read", "write", "fsync", "renameat"},
                             set(dict(calls)))
        return calls

    def for_each_call(self, check):
        check_each(lambda *call: check(self.prepared(), *call), self.calls())

    def assert_whole(self, daemon, credits):
        until(lambda: all(json.loads((daemon.state / name).read_text())["credits"] == credits
                          for name in COPIES))
        daemon.wait(faults=[], credits=credits)
        self.assertEqual(daemon.ask("stats")["games"]["classic"]["plays"], 41)
        daemon.stop()
        self.assertEqual([*daemon.state.glob("*.bad*"), *daemon.state.glob("*.new")], [])

    def test_a_load_never_waits_for_the_kernels_random_numbers(self):
        daemon = self.prepared().start(traced=["-e", "trace=openat"])
        self.assertIn("records.json", daemon.calls.read_text())
        self.assertNotIn("urandom", daemon.calls.read_text())

    def test_a_call_that_fails_loses_nothing(self):
        def check(daemon, name, n):
            daemon.start(traced=self.tracing(daemon, f"{name}:error=EIO:when={n}"))
            until(lambda: "(INJECTED)" in daemon.calls.read_text())
            daemon.ask("coin")
            self.assert_whole(daemon, 4)
        self.for_each_call(check)

    def test_a_call_that_hangs_is_a_fault_and_loses_nothing(self):
        def check(daemon, name, n):
            daemon.start(traced=self.tracing(daemon, f"{name}:delay_enter=600s:when={n}"))
            self.assertIn("stopped answering", daemon.fault("E6"))
            daemon.ask("coin")
            daemon.untrace()
            self.assert_whole(daemon, 4)
        self.for_each_call(check)

    def test_a_crash_at_any_call_loses_nothing(self):
        def check(daemon, name, n):
            daemon.launch(traced=self.tracing(daemon, f"{name}:signal=KILL:when={n}"))
            self.assertEqual(daemon.process.wait(30), -signal.SIGKILL)
            self.assert_whole(daemon.start(), 3)
        self.for_each_call(check)

    def test_a_stop_waits_for_a_slow_save(self):
        daemon = self.prepared()
        daemon.start(traced=self.tracing(daemon, "fsync:delay_enter=500ms"))
        until(lambda: "fsync(" in daemon.calls.read_text())
        daemon.ask("coin")
        daemon.stop()
        self.assert_whole(daemon.start(), 4)

    def test_records_that_cannot_be_read_are_left_alone_and_merged_later(self):
        for error in ["EACCES", "EIO"]:
            daemon = self.prepared()
            daemon.start(traced=self.tracing(daemon, f"read:error={error}"))
            self.assertIn("cannot read the records", daemon.fault("E6"))
            self.assert_has(daemon.status(), records="unreadable", won=None)
            for request in ["coin", "coin", "volume 15"]:
                daemon.ask(request)
            for request in ["stats", "stats clear", "credits 3", "tickets 0"]:
                self.assertIn("cannot be read", daemon.ask(request).get("message", ""))
            self.assertEqual({file.name: file.read_text() for file in daemon.state.iterdir()},
                             dict.fromkeys(COPIES, SAMPLE.read_text()))
            daemon.untrace()
            daemon.wait(credits=5, volume=15)
            self.assert_whole(daemon, 5)
