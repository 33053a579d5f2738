"""simon-history, the child that writes the history, is missing, killed, or loses its parent."""

import contextlib
import os
import shutil
import signal
import sqlite3
from pathlib import Path

from harness import BIN, SIMOND, Case, until
from tools.test_history import SAMPLE, busy_days

REAL = BIN / "simon-history"


def children(daemon):
    tasks = Path(f"/proc/{daemon.process.pid}/task")
    return [int(pid) for file in tasks.glob("*/children") for pid in file.read_text().split()]


def is_alive(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


def open_files(pid):
    names = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            names.append(os.readlink(link))
    return names


def total(daemon, column):
    return sum(int(row[column] or 0) for row in daemon.days())


class Jobs(Case):
    def apart(self):
        """Returns a daemon that has no simon-history beside it, and the path that it would run."""
        daemon = self.daemon("[cabinet]\ncoins_per_game = 1\n[audio]\ndevice = none", "--virtual")
        folder = self.folder()
        daemon.command[0] = shutil.copy(SIMOND, folder)
        return daemon, folder / "simon-history"

    def test_without_the_program_play_goes_on_and_no_day_is_lost(self):
        daemon, program = self.apart()
        daemon.start().ask("coin")
        daemon.stop()
        self.assertIn("cannot run simon-history", daemon.start().fault("E6"))
        self.assertIn("cannot run simon-history", daemon.ctl("restore", SAMPLE).stderr)
        daemon.wait(mode="play", credits=1)
        program.symlink_to(REAL)
        daemon.wait(faults=[])
        self.assertTrue((daemon.state / "history.db").exists())
        self.assertEqual(total(daemon, "free_credits"), 1)

    def test_a_job_that_is_killed_after_it_has_added_a_backup_is_taken_back(self):
        daemon, program = self.apart()
        program.write_text(f'#!/bin/sh\n"{REAL}" "$@"\n[ ! -f /dev/fd/3 ] || kill -KILL $$\n')
        program.chmod(0o755)
        self.assertIn("did not finish (Killed)", daemon.start().ctl("restore", SAMPLE).stderr)
        self.assertIn("did not finish (Killed)", daemon.fault("E6"))
        daemon.wait(faults=[])
        self.assertEqual((total(daemon, "coins"), daemon.ask("stats")["restores"]), (0, 0))

    def test_a_folder_whose_name_is_not_text_still_gets_the_real_cause(self):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        state = self.folder() / os.fsdecode(b"caf\xe9")
        (state / "history.db").mkdir(parents=True)
        daemon.command += ["--state", state]
        self.assertIn("caf?/history.db: Is a directory", daemon.start().fault("E6"))

    def test_a_job_ends_with_a_daemon_that_crashes(self):
        daemon = self.virtual().import_days(busy_days(2))
        daemon.stop()
        with contextlib.closing(sqlite3.connect(daemon.state / "history.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            daemon.start()
            job, = until(lambda: children(daemon))
            until(lambda: str(daemon.state / "history.db") in open_files(job))
            os.kill(job, signal.SIGSTOP)
            daemon.kill()
            until(lambda: not is_alive(job))

    def test_a_stop_interrupts_a_long_job_and_leaves_no_journal(self):
        daemon = self.virtual()
        daemon.stop()
        (daemon.state / "days.jsonl").write_text(busy_days(30000))
        daemon.start()
        until((daemon.state / "history.db-journal").exists)
        job, = children(daemon)
        os.kill(job, signal.SIGSTOP)
        daemon.process.terminate()
        # The job goes on only when simond has closed its end of the pipe.
        pipe = os.readlink(f"/proc/{job}/fd/1")
        until(lambda: pipe not in open_files(daemon.process.pid))
        os.kill(job, signal.SIGCONT)
        daemon.stop()
        self.assertEqual(sorted(file.name for file in daemon.state.glob("[dh]*")),
                         ["days.jsonl", "history.db"])
