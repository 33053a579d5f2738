"""The two ways to restore a backup. Each goes on until it is told the result, as an owner would."""

import json
import re
import subprocess

from harness import SIMONCTL, SOURCE, TIMEOUT, until
from system import rules
from system.model import Outcome
from system.routes import Route, deliver

SAMPLE = json.loads((SOURCE / "tests/released/1.1.0/sample-backup.json").read_text())


def write_backup(random, file):
    """Returns the backup's number and its rule."""
    number = random.randrange(1, 10**9)
    totals = {"credits": random.randrange(8), "socket_coins": random.randrange(1000)}
    records = {**SAMPLE["records"], "origin": number, "games": {}, "coins": 0, "lifetime_coins": 0,
               **totals}
    file.write_text(json.dumps({**SAMPLE, "records": records}))
    return number, rules.restore(number, **totals)


def conclude(system, number, done):
    system.note(f"the restore is said to be {'done' if done else 'refused'}")
    system.model.narrow(lambda state: (state.last_backup == number) == done, system.steps[-1])
    if done:
        system.model.saved()


def with_simonctl(system, random, **trouble):
    file, said = system.folder / "backup.json", {}
    number, rule = write_backup(random, file)

    def send(*_):
        process = system.spawn(SIMONCTL, "--socket", system.daemon.path, "restore", file,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

        def finish():
            said.update(text=process.communicate(timeout=2 * TIMEOUT)[0], code=process.returncode)
            return {0: Outcome.DONE, 69: Outcome.NOT_DONE, 75: Outcome.UNKNOWN}[process.returncode]
        return finish

    def has_result():
        said["code"] = system.daemon.ctl("restored", re.search(r"\d+$", said["text"])[0]).returncode
        return said["code"] in (0, 1)
    deliver(system, Route("simonctl", send, ["simond"]), "restore", rule, **trouble)
    if said["code"] == 75:
        until(has_result)
    conclude(system, number, said["code"] == 0)


def undo(system):
    said = {}

    def send(*_):
        process = system.spawn(SIMONCTL, "--socket", system.daemon.path, "undo-restore",
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

        def finish():
            said.update(text=process.communicate(timeout=2 * TIMEOUT)[0], code=process.returncode)
            return {0: Outcome.DONE, 1: Outcome.IGNORED, 69: Outcome.NOT_DONE,
                    75: Outcome.UNKNOWN}[process.returncode]
        return finish
    deliver(system, Route("simonctl", send, ["simond"]), "undo-restore", rules.undo)
    if said["code"] == 0:
        system.model.saved()


def from_the_card(system, random, **trouble):
    file, report = system.boot / "simon-restore.json", system.boot / "simon-status.txt"
    number, rule = write_backup(random, file)

    def send(*_):
        process = system.running["simon-desk"] = system.start_desk()

        def finish():
            system.running.pop("simon-desk", None)
            process.wait(2 * TIMEOUT)
            text = report.read_text() if report.exists() else ""
            assert "NOT RESTORED" not in text, text
            if "has been restored" in text:
                assert not file.exists(), text
                return Outcome.DONE
            assert not text or ("NOT FINISHED" in text and file.exists()), text
            return Outcome.UNKNOWN
        return finish
    route = Route("the card", send, ["simond"])
    deliver(system, route, "restore", rule, **trouble)
    until(lambda: not file.exists() or deliver(system, route, "restore", rule) is Outcome.DONE)
    conclude(system, number, True)
