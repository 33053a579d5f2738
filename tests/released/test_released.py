"""Holds the programs to what each release made public. A folder here is only ever added."""

import json
import re
import shutil
from pathlib import Path

from harness import SIMONCTL, SIMOND, Case, run, settings

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
KEY = r"\[(.*)\]", r"(\w+) = (.*)"


def cut_to(old, new):
    """`new` without the fields, and the named items, that were added after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(value, new[key]) for key, value in old.items() if key in new}
    if isinstance(old, list) and old and isinstance(old[0], dict):
        named = {item["name"]: item for item in new}
        return [cut_to(item, named.get(item["name"])) for item in old]
    if isinstance(old, list) and old and isinstance(old[0], str):
        return [word for word in new if word in old]
    return new


class Released(Case):
    def setUp(self):
        self.assertTrue(RELEASES)

    def assert_kept(self, old, new, where):
        self.assertEqual(cut_to(old, new), old, where)

    def test_each_example_means_what_it_meant(self):
        for example in [file for release in RELEASES for file in release.glob("examples/*.ini")]:
            result = run(SIMOND, "--check", "--config", example)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assert_kept(settings(example.with_suffix(".check").read_text(), *KEY),
                             settings(result.stdout, *KEY), example)

    def test_the_records_open_whole_and_are_saved_whole(self):
        for release in RELEASES:
            daemon = self.virtual("[cabinet]\ncoins_per_game = 1\n"
                                  "[outputs]\nwin_hold = until-reset")
            daemon.stop()
            shutil.copy(release / "state/records.json", daemon.state)
            old = json.loads((release / "state/records.json").read_text())
            del old["version"], old["config_volume"]
            for _ in range(2):
                self.assert_kept(old, daemon.start().ask("stats"), release)
                daemon.stop()
            self.assertEqual(list(daemon.state.glob("*.bad*")), [])

    def test_the_last_good_config_means_what_it_meant(self):
        for release in RELEASES:
            stored = release / "state/last-good.ini"
            self.assert_kept(settings(stored.read_text(), *KEY),
                             settings(run(SIMOND, "--check", "--config", stored).stdout, *KEY),
                             release)

    def test_every_flag_and_word_is_still_offered(self):
        def words(text):
            return set(re.findall(r"(?m)--[a-z]+|(?<=^  )[a-z]+", text))
        for release in RELEASES:
            for program in [SIMOND, SIMONCTL]:
                self.assertLessEqual(words((release / f"{Path(program).name}.help").read_text()),
                                     words(run(program, "--help").stdout))

    def test_exit_codes(self):
        daemon, faulty = self.virtual(), self.virtual("[audio]\ndevice = no_such_card")
        faulty.fault("E3")
        nowhere = self.folder() / "nothing"
        for code, *command in [
            (0, SIMOND, "--version"), (0, SIMOND, "--safe", "--socket", nowhere),
            (0, SIMOND, "--wiring", "--config", daemon.config), (64, SIMOND, "--bogus"),
            (64, SIMOND, "--check", "--wiring"), (73, *daemon.command, "--verbose"),
            (78, SIMOND, "--config", nowhere), (78, *self.daemon("junk", "--virtual").command),
            (0, SIMONCTL, "--version"), (0, SIMONCTL, "--socket", daemon.path, "--json", "status"),
            (1, SIMONCTL, "--socket", faulty.path, "status"),
            (1, SIMONCTL, "--socket", daemon.path, "interrupt"),
            (64, SIMONCTL, "--socket", daemon.path, "tap", "9"),
            (64, SIMONCTL, "--socket", daemon.path, "status\nstart"),
            (69, SIMONCTL, "--socket", nowhere, "status"),
        ]:
            self.assertEqual(run(*command).returncode, code, command)

    def test_the_transcript_replays(self):
        for release in RELEASES:
            daemon = self.virtual((release / "transcript.ini").read_text())
            daemon.wait(mode="play")
            client, watcher = self.client(daemon), self.client(daemon, "watch")
            steps = list(map(json.loads, (release / "transcript.jsonl").read_text().splitlines()))
            known = {step["event"]["event"] for step in steps if "event" in step}
            for line, step in enumerate(steps, 1):
                if "until" in step:
                    daemon.wait(**step["until"])
                elif "request" in step:
                    self.assert_kept(step["reply"], client.ask(step["request"]), line)
                else:
                    event = next(event for event in iter(watcher.read, None)
                                 if event["event"] in known)
                    self.assert_kept(step["event"], event, line)
