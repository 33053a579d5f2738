"""Each system call of a restore, an import and a report fails, hangs, or ends in a crash."""

import contextlib
import csv
import json
import os
import queue
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

from harness import DESK, SHORT_GAME, SOURCE, Case, check_each, numbered_calls, run, until
from tools.test_history import SAMPLE, busy_days

ID = 77
RELEASED = SOURCE / "tests/released/1.2.0"
# strace counts calls for each thread or process, so the files of each are traced in their own run.
FILES = [
    ["history.db", "history.db-journal", f"undo-{ID}.json.new"],
    ["records.json.new", "records.json.copy.new"],
]
# These calls change nothing on the disk.
HARMLESS = {"close", "newfstatat", "fstat", "lseek", "fcntl", "pread64", "faccessat", "faccessat2",
            "fchown", "stat", "lstat"}


def restart_after_crash(daemon):
    """Waits for strace to kill simond or its child, ends both as in a power cut, and restarts."""
    until(lambda: daemon.calls.exists() and "killed by SIGKILL" in daemon.calls.read_text())
    daemon.kill()
    return daemon.start()


class Restores(Case):
    """The cabinet has 9 credits and 2 days. The backup has 3 credits and 4 more days."""

    def setUp(self):
        self.original = self.virtual()
        self.original.ask("credits 9")
        self.original.import_days(busy_days(2, ["classic"]))
        # A day that is still unfiled would cause a save at each start, before that of the restore.
        until(lambda: '"unfiled":[]' in (self.original.state / "records.json.copy").read_text())
        self.original.stop()

    def begin(self, names, injection=None):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        shutil.copytree(self.original.state, daemon.state)
        daemon.launch(traced=daemon.trace_options(names, injection))
        until(lambda: daemon.status() or daemon.process.poll() is not None)
        with contextlib.suppress(OSError), daemon.connect() as client:
            client.send_backup(SAMPLE, ID)
        return daemon

    def outcome(self, daemon):
        """Waits for the restore to end. Checks that it did all or nothing, as it says."""
        until(lambda: daemon.ask(f"restored {ID}").get("error") != "unfinished")
        done = daemon.ask(f"restored {ID}")["ok"]
        daemon.untrace(signal.SIGTERM)
        self.assert_state(daemon, done)
        if done:
            self.assertEqual(daemon.ctl("undo-restore").stderr, "")
            self.assert_state(daemon, False)
        daemon.stop()
        self.assertEqual(list(daemon.state.glob("*.bad*")), [])
        return done

    def assert_state(self, daemon, restored):
        coins = sum(int(row["coins"] or 0) for row in daemon.days())
        stats, stored = daemon.ask("stats"), json.loads((daemon.state / "records.json").read_text())
        self.assertEqual([stats["credits"], stored["credits"], stats["restores"], coins],
                         [12, 12, 1, 57] if restored else [9, 9, 0, 14])

    def for_each_call(self, check):
        cases = []
        for names in FILES:
            daemon = self.begin(names)
            self.assertTrue(self.outcome(daemon))
            # An ordinary save may follow the restore's own, but not in every run.
            parts = re.split(r'(?m)^(?=.*openat.*"records\.json\.new")', daemon.calls.read_text())
            cases += [(names, *call) for call in numbered_calls("".join(parts[:2]))
                      if call[0] not in HARMLESS]
        self.assertLessEqual({"pwrite64", "unlink", "write", "fsync"}, {c[1] for c in cases})
        check_each(check, cases, 16)

    def test_a_call_that_fails(self):
        def check(names, name, n):
            daemon = self.begin(names, f"{name}:error=EIO:when={n}")
            self.outcome(daemon)
            self.assertIn("(INJECTED)", daemon.calls.read_text())
            self.assertEqual(list(daemon.state.glob("*.new")), [])
        self.for_each_call(check)

    def test_a_call_that_hangs(self):
        def check(names, name, n):
            daemon = self.begin(names, f"{name}:delay_enter=600s:when={n}")
            until(lambda: (name, n) in numbered_calls(daemon.calls.read_text()))
            self.assertEqual(daemon.ask(f"restored {ID}").get("error"), "unfinished")
            daemon.untrace()
            self.assertTrue(self.outcome(daemon))
        self.for_each_call(check)

    def test_a_crash_at_any_call(self):
        def check(names, name, n):
            daemon = self.begin(names, f"{name}:signal=KILL:when={n}")
            outcomes.add(self.outcome(restart_after_crash(daemon)))
        outcomes = set()
        self.for_each_call(check)
        self.assertEqual(outcomes, {False, True})


class Imports(Case):
    """The state folder is that of the last release, with a days.jsonl and a day that is unfiled."""

    NAMES = ["history.db", "history.db-journal", "history.db.new", "days.jsonl"]

    def launch(self, injection=None):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        shutil.copytree(RELEASED / "state", daemon.state)
        daemon.launch(traced=daemon.trace_options(self.NAMES, injection))
        return daemon

    def assert_whole(self, daemon):
        self.assertEqual(sum(int(row["plays"] or 0) for row in daemon.days()), self.plays)
        daemon.wait(faults=[])
        daemon.stop()
        self.assertEqual([*daemon.state.glob("*.bad*"), *daemon.state.glob("*.new")], [])

    def for_each_call(self, check, left_out):
        with (RELEASED / "simon-days.csv").open() as file:
            self.plays = sum(int(row["plays"] or 0) for row in csv.DictReader(file))
        daemon = self.launch()
        until(lambda: (daemon.state / "days.jsonl.imported").exists())
        calls = numbered_calls(daemon.calls.read_text())
        self.assertLessEqual({"read", "pwrite64", "fdatasync", "renameat"}, set(dict(calls)))
        check_each(check, [call for call in calls if call[0] not in left_out], 12)

    def test_a_call_that_fails(self):
        def check(name, n):
            daemon = self.launch(f"{name}:error=EIO:when={n}")
            until(lambda: daemon.calls.exists() and "(INJECTED)" in daemon.calls.read_text())
            daemon.untrace(signal.SIGTERM)
            daemon.wait()
            self.assert_whole(daemon)
        self.for_each_call(check, HARMLESS - {"pread64"})

    def test_a_crash_at_any_call(self):
        def check(name, n):
            daemon = self.launch(f"{name}:signal=KILL:when={n}")
            self.assert_whole(restart_after_crash(daemon))
        self.for_each_call(check, HARMLESS)

    def test_a_history_that_hangs_is_a_fault_but_holds_up_no_save(self):
        daemon = self.launch("pwrite64:delay_enter=600s")
        self.assertIn("stopped answering for the daily history", daemon.fault("E6"))
        daemon.ask("credits 77")
        until(lambda: '"credits":77' in (daemon.state / "records.json.copy").read_text())
        daemon.untrace()
        daemon.wait(faults=[])


class Reports(Case):
    """The card holds a request to restore, and the only backup of some other records."""

    def round(self, daemon, boot, *options):
        tracer = ["strace", "-fo", boot.parent / "calls",
                  "-e", "trace=write,fsync,renameat,unlinkat", *options] if options else []
        run(*tracer, DESK, "--boot", boot, "--socket", daemon.path, "--config", "/dev/null",
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})

    def check(self, daemon, *options):
        boot, other = self.folder() / "boot", SAMPLE.read_text().replace("1234", "5678")
        boot.mkdir()
        shutil.copy(SAMPLE, boot / "simon-restore.json")
        (boot / "simon-backup.json").write_text(other)
        restores = daemon.log().count("a backup has been restored")
        self.round(daemon, boot, *options)
        self.round(daemon, boot)
        self.assertEqual(daemon.log().count("a backup has been restored"), restores + 1)
        self.assertEqual((boot / "simon-backup-old.json").read_text(), other)
        self.assertEqual((boot / "simon-restored.json").read_text(), SAMPLE.read_text())
        backup = json.loads((boot / "simon-backup.json").read_text())
        self.assertEqual(backup["records"]["restores"], 1)
        self.assertEqual(list(boot.glob("simon-restore[.-]*")), [])
        return numbered_calls((boot.parent / "calls").read_text())

    def test_a_call_that_fails_or_is_the_last_repeats_no_restore_and_loses_no_backup(self):
        daemons = queue.Queue()
        for _ in range(12):
            daemons.put(self.virtual(SHORT_GAME))

        def check(*options):
            daemon = daemons.get()
            try:
                return self.check(daemon, *options)
            finally:
                daemons.put(daemon)
        calls = check("-q")
        self.assertEqual(set(dict(calls)), {"write", "fsync", "renameat", "unlinkat"})
        check_each(check, [("-e", f"inject={name}:{fate}:when={n}") for name, n in calls
                           for fate in ["error=EIO", "signal=KILL"]], 12)

    def test_a_report_that_hangs_holds_up_neither_play_nor_a_restore(self):
        daemon, boot = self.virtual(SHORT_GAME), self.folder() / "boot"
        boot.mkdir()
        with ThreadPoolExecutor() as pool:
            pool.submit(self.round, daemon, boot, "-e", "inject=fsync:delay_enter=5s:when=1")
            until((boot / "SIMON.TMP").exists)
            daemon.win()
            self.assertEqual(daemon.ctl("restore", SAMPLE).returncode, 0)
        backup = json.loads((boot / "simon-backup.json").read_text())
        self.assertEqual(backup["records"]["restores"], 0)
