"""simon-history, the child that writes the history, is missing, killed, or loses its parent."""

import contextlib
import json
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


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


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
        # The fault advises a backup, so that must work now, and hold the day that is not filed.
        days = json.loads(daemon.ctl("backup").stdout)["days"]
        self.assertEqual(sum(day["free_credits"] for day in days), 1)
        program.symlink_to(REAL)
        daemon.wait(faults=[])
        self.assertTrue((daemon.state / "history.db").exists())
        self.assertEqual(total(daemon, "free_credits"), 1)

    def test_the_job_gets_the_environment_without_the_zone_that_a_reload_rewrites(self):
        daemon, program = self.apart()
        seen = program.parent / "environment"
        write_script(program, f'env >"{seen}"; exec "{REAL}" "$@"')
        daemon.start().ask("coin")
        daemon.stop()
        daemon.start(env={**os.environ, "TZ": "Asia/Tokyo", "TZDIR": "/usr/share/zoneinfo"})
        until((daemon.state / "history.db").exists)
        daemon.stop()
        self.assertEqual([line for line in seen.read_text().splitlines() if line.startswith("TZ")],
                         ["TZDIR=/usr/share/zoneinfo"])

    def test_a_job_that_is_killed_after_it_has_added_a_backup_is_taken_back(self):
        daemon, program = self.apart()
        write_script(program, f'"{REAL}" "$@"; [ ! -f /dev/fd/3 ] || kill -KILL $$')
        self.assertIn("did not finish (Killed)", daemon.start().ctl("restore", SAMPLE).stderr)
        self.assertIn("did not finish (Killed); memory may have run out", daemon.fault("E6"))
        daemon.wait(faults=[])
        self.assertEqual((total(daemon, "coins"), daemon.ask("stats")["restores"]), (0, 0))

    def test_the_cards_own_backup_is_tried_again_after_a_job_that_was_killed(self):
        daemon, program = self.apart()
        write_script(program, f'[ -e "$0.ran" ] && exec "{REAL}" "$@"; : >"$0.ran"; kill -KILL $$')
        daemon.state.mkdir()
        (daemon.state / "remade").symlink_to(SAMPLE)
        daemon.start().wait(credits=3)
        until(lambda: "They are now those of" in daemon.fault("E6"))
        self.assertIn("did not finish (Killed)", daemon.log())

    def test_a_damaged_history_is_reported_though_the_job_that_found_it_was_killed(self):
        daemon, program = self.apart()
        write_script(program, f'[ -e "$0.ran" ] && exec "{REAL}" "$@"; : >"$0.ran"\n'
                              f'"{REAL}" "$@" | grep was_damaged; exit 3')
        daemon.state.mkdir()
        (daemon.state / "history.db").write_text("rubbish" * 999)
        daemon.start()
        until(lambda: "daily history was damaged" in daemon.fault("E6"))
        self.assertIn("did not finish (exit status 3); switch off and on", daemon.log())

    def test_a_restore_that_is_refused_writes_none_of_its_days(self):
        daemon = self.virtual().import_days(busy_days(1))
        file = self.folder() / "backup.json"
        file.write_text(self.virtual().import_days(busy_days(300)).ctl("backup").stdout)
        size = (daemon.state / "history.db").stat().st_size
        (daemon.state / "undo-5.json.new").mkdir()
        with daemon.connect() as client:
            client.send_backup(file, 5)
        until(lambda: "cannot keep the present books" in daemon.ask("restored 5")["message"])
        self.assertEqual((daemon.state / "history.db").stat().st_size, size)

    def test_a_folder_with_an_odd_name_still_gets_the_real_cause(self):
        daemon = self.daemon("[audio]\ndevice = none", "--virtual")
        state = self.folder() / os.fsdecode(b"-caf\xe9")
        (state / "history.db").mkdir(parents=True)
        daemon.command += ["--state", state.name]
        daemon.start(cwd=state.parent)
        self.assertIn("-caf?/history.db: Is a directory", daemon.fault("E6"))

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
