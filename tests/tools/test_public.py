"""What a client with no secret can learn."""

import json
import random
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

from harness import SOURCE, check_each, until
from web import SECRET, WebCase, events

# These differ from one run to the next, whatever is played.
TIMES_AND_IDS = {"play_ms", "game_id", "started_at", "ended_at", "seconds",
                 "time", "run_id", "win_id", "history_tag", "detail"}
QUICK = "speed_up_at = none\nnote_length = 30ms\ngap = 30ms\n"
GAMES = {
    "code": "stage1 = {0}\nstage2 = {0}\ntimeout = off\n",
    "classic": "sequence = {0}\nlengths = 2, 4\nlives = 2\n" + QUICK,
    "practice": "sequence = {0}\nnote_length = 30ms\ngap = 30ms\n",
}


def without_times(data):
    if isinstance(data, dict):
        return {key: without_times(value) for key, value in data.items()
                if key not in TIMES_AND_IDS}
    return [without_times(item) for item in data] if isinstance(data, list) else data


def get_routes():
    """Returns every path of the API that answers GET, but for the stream."""
    source = (SOURCE / "tools/web/routes.c").read_text()
    return [path for path in re.findall(r'"GET", "(/api/[^"]+)"', source) if "events" not in path]


def at_rest(status):
    """Returns the status if it stays as it is until the next command."""
    return (status["phase"] in ("response", "idle") or status["waiting"]) and status


def changes(messages):
    """Returns the values that each field takes, in order. Timing decides only how they overlap."""
    values = {}
    for message in map(without_times, messages):
        for key, value in message.items():
            if key != "event" and values.setdefault(key, [])[-1:] != [value]:
                values[key].append(value)
    values["event"] = [message["event"] for message in messages
                       if message["event"] not in ("frame", "change")]
    # Only frames have the segments, and a busy daemon skips some frames. The digits say the same.
    del values["segments"]
    return values


class FixedAnswers(WebCase):
    def play(self, game, answer, slips):
        """Returns all that is public of a game. The presses whose numbers are in `slips` miss."""
        daemon = self.virtual(f"[cabinet]\nattract = off\ngames = {game}\n[outputs]\n"
                              f"win_hold = until-reset\n[{game}]\nshow_key = yes\n"
                              + GAMES[game].format(str(answer)[1:-1]))
        daemon.wait(mode="play")
        web, seen, presses = self.web(daemon, "show = yes"), [], 0
        screen = events(self.enterContext(web.open("/api/show/events")))
        stream = events(self.enterContext(web.open("/api/events?frames=1")))
        daemon.ask("start")
        while True:
            status = until(lambda: at_rest(daemon.status()))
            seen.append([without_times(list(web.ask(path))) for path in get_routes()])
            with web.open("/api/events") as late:
                seen.append(without_times(next(events(late))))
            if status["phase"] in ("idle", "won", "lost"):
                break
            if status["waiting"]:
                daemon.ask("next")
                continue
            wanted = answer[status["progress"]]
            pad = wanted % 4 + 1 if presses in slips else wanted
            self.assertTrue(daemon.ask(f"tap {pad}")["ok"])
            presses += 1
        daemon.ask("volume 1")
        daemon.ask("disable")
        shown = list(takewhile(lambda show: show["mode"] != "disabled", screen))
        seen.append(sorted({field for show in shown for field in show}))
        self.assertNotRegex(str(shown), "'(pad|pads|tone|answer|entered|practice_key|digits)'")
        return seen, changes(list(takewhile(lambda event: event["event"] != "volume", stream)))

    def test_two_games_that_differ_only_in_their_answer_look_the_same(self):
        def record(case, answer):
            results[case, tuple(answer)] = self.play(case[0], answer, case[1])
        chance, results = random.Random(1), {}
        cases = {(game, tuple(chance.sample(range(8), slips))):
                 [[chance.randint(1, 4) for _ in range(4)] for _ in range(2)]
                 for game in GAMES for slips in range(3)}
        check_each(record, [(case, answer) for case in cases for answer in cases[case]])
        for case, (one, other) in cases.items():
            self.assertNotEqual(one, other)
            self.assertIn("press", results[case, tuple(one)][1]["event"])
            self.assertEqual(results[case, tuple(one)], results[case, tuple(other)], case)

    def test_a_random_series_can_be_watched_also_beside_a_code(self):
        daemon = self.virtual("[cabinet]\ngames = classic, code\n[code]\nstage1 = 1")
        daemon.wait(mode="play")
        stream = events(self.enterContext(self.web(daemon, "").open("/api/events?frames=1")))
        daemon.ask("start")
        frame = next(event for event in stream if event.get("tone") or event["event"] == "turn")
        self.assertEqual([pad["lit"] for pad in frame["pads"]].count(True), 1)

    def test_removing_the_secrets_during_a_game_shows_no_key(self):
        daemon = self.virtual("[cabinet]\ngames = code\n[code]\nstage1 = 3, 1\nshow_key = yes")
        web = self.web(daemon)
        daemon.ask("start")
        until(lambda: web.ask("/api/status")[1]["practice_key"])
        web.config.write_text(web.config.read_text().replace(f"secret = {SECRET}", ""))
        web.process.send_signal(signal.SIGHUP)
        until(lambda: web.ask("/api/status", secret=None)[0] == 200)
        with web.open("/api/events", secret=None) as stream:
            self.assertNotIn("practice_key", str(next(events(stream))))

    def test_no_warning_fault_or_count_names_a_pad_of_the_code(self):
        daemon = self.daemon("[cabinet]\ngames = classic, code\n[code]\nstage1 = 3, 2\n"
                             "[buttons]\nstuck = 100ms\n[audio]\ndevice = none", "--virtual")
        daemon.state.mkdir()
        records = json.loads((SOURCE / "tests/released/1.0.0/state/records.json").read_text())
        records["buttons"] = {f"pad {pad}": {"unanswered": 10} for pad in (2, 3)}
        (daemon.state / "records.json").write_text(json.dumps(records))
        self.client(daemon.start()).ask("press 3")
        self.assertIn("pad 3", daemon.fault("E5") + daemon.warnings()["A1"])
        web = self.web(daemon, "show = yes")
        status = web.ask("/api/status")[1]
        self.assertEqual([each["code"] for each in status["faults"] + status["warnings"]],
                         ["E5", "A1"])
        self.assertNotRegex(str([web.ask(path) for path in get_routes()]), r"pad \d")


class Takings(WebCase):
    def test_two_arcades_that_differ_only_in_their_takings_look_the_same(self):
        def record(times):
            daemon = self.daemon("[cabinet]\ncoins_per_game = 1\n[audio]\ndevice = none",
                                 "--virtual")
            daemon.state.mkdir()
            for name in "records.json", "records.json.copy", "days.jsonl":
                text = (SOURCE / "tests/released/1.2.0/state" / name).read_text()
                (daemon.state / name).write_text(re.sub(
                    r'("(?:\w*coins|\w*spent|paid_games|tickets_paid)": ?)(\d+)',
                    lambda found: f"{found[1]}{int(found[2]) * times}", text))
            web = self.web(daemon.start(), "show = yes")
            for command in "service on", "start", "start":
                daemon.ask(command)
            self.assertEqual(daemon.ask("stats")["coins"], 103 * times)
            # The third service page shows the coins after the plays.
            until(lambda: "Co" in daemon.status()["digits"])
            until(lambda: daemon.status()["digits"].strip().isdigit())
            return [without_times(list(web.ask(path))) for path in get_routes()]
        with ThreadPoolExecutor() as pool:
            one, other = pool.map(record, [1, 7])
        self.assertIn("2025-12-30,set,classic,40,3,20,5.50,,9.1", str(one))
        self.assertEqual(one, other)
