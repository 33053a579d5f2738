"""Each system call of a restore and of a report fails, hangs, and is the last before a crash."""

import json
import os
import queue
import shutil
from concurrent.futures import ThreadPoolExecutor

from harness import DESK, SHORT_GAME, Case, check_each, numbered_calls, run, until
from tools.test_history import SAMPLE, busy_days

ID = 77
# strace counts calls for each thread, so each thread's files are traced in a run of their own.
FILES = [
    [f"days.jsonl.restore-{ID}", "records.json.before-restore", "records.json.before-restore.new"],
    ["records.json.new", "records.json.copy.new"],
]


class Restores(Case):
    """The cabinet has 9 credits and 2 days. The backup has 3 credits and 4 more days."""

    def setUp(self):
        self.original = self.virtual()
        self.original.ask("credits 9")
        self.original.stop()
        (self.original.state / "days.jsonl").write_text(busy_days(2))

    def begin(self, names, injection=None):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        shutil.copytree(self.original.state, daemon.state)
        daemon.start(traced=daemon.trace_options(names, injection))
        with daemon.connect() as client:
            client.send_backup(SAMPLE, ID)
        return daemon

    def outcome(self, daemon):
        """Waits for the restore to end. Checks that it did all or nothing, as it says."""
        until(lambda: daemon.ask(f"restored {ID}").get("error") != "unfinished")
        done = daemon.ask(f"restored {ID}")["ok"]
        self.assert_has(daemon.ask("stats"), credits=3 if done else 9, restores=int(done))
        daemon.stop()
        self.assertEqual([json.loads((daemon.state / "records.json").read_text())["credits"],
                          (daemon.state / "days.jsonl").read_text().count("\n")],
                         [3, 6] if done else [9, 2])
        kept = [json.loads(file.read_text())["credits"]
                for file in daemon.state.glob("*.before-restore")]
        self.assertIn(kept, [[9]] if done else [[9], []])
        self.assertEqual(list(daemon.state.glob("days.jsonl.*")), [])
        return done

    def for_each_call(self, check):
        cases = []
        for names in FILES:
            daemon = self.begin(names)
            self.assertTrue(self.outcome(daemon))
            cases += [(names, *call) for call in numbered_calls(daemon.calls.read_text())
                      if call[0] not in ("close", "newfstatat", "fstat", "lseek")]
        self.assertLessEqual({"sendfile", "write", "fsync", "renameat"}, {c[1] for c in cases})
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
            daemon.process.wait(30)
            outcomes.add(self.outcome(daemon.start()))
        outcomes = set()
        self.for_each_call(check)
        self.assertEqual(outcomes, {False, True})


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
        restores = daemon.ask("stats")["restores"]
        self.round(daemon, boot, *options)
        self.round(daemon, boot)
        self.assertEqual(daemon.ask("stats")["restores"], restores + 1)
        self.assertEqual((boot / "simon-backup-old.json").read_text(), other)
        self.assertEqual((boot / "simon-restored.json").read_text(), SAMPLE.read_text())
        backup = json.loads((boot / "simon-backup.json").read_text())
        self.assertEqual(backup["records"]["restores"], restores + 1)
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
