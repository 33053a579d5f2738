"""Compares what each program says with the model. It runs after each step, with all of them up."""

import contextlib
import csv
import http.client
import json

from harness import TIMEOUT, until
from system.restores import SAMPLE


def has(message, fields):
    return fields.items() <= message.items()


def ask_web(system, path, secret=None):
    """Returns the code and the body, or no code if simon-web is still starting."""
    with contextlib.suppress(ConnectionError, http.client.HTTPException):
        return system.web.ask(path, secret=secret)
    return None, None


def check_books(books, held, periods):
    assert (books["opening"] + books["coins"] + books["given"]
            == held + books["spent"] + books["removed"]), f"{held} are held, but {books}"
    for column, meter in {"free_credits": "given", "paid_games": "paid_games",
                          "refunds": "refunds"}.items():
        assert sum(int(period[column]) for period in periods) == books[meter], (periods, books)


def daemon(system):
    status, stats = system.daemon.ask("status"), system.daemon.ask("stats")
    playing = status["phase"] in ("playback", "response")
    game = (playing, status["round"] if playing else status["resume_round"] or 1,
            stats["games"][system.cabinet.game]["wins"])
    periods = list(csv.DictReader(system.daemon.ctl("periods", "--csv").stdout.splitlines()))
    system.model.narrow(
        lambda state: has(status, state.status()) and has(stats, state.totals())
        and has(stats["books"], state.books()) and state.period == len(periods)
        and (state.playing, state.round, state.player_wins) == game,
        f"simond says {status} and {stats}, with {len(periods)} periods")
    check_books(stats["books"], system.model.state.credits, periods)
    system.daemon.wait(win_output=system.model.state.holds_output, faults=[])


def solved_link(system):
    def answer():
        code, text = ask_web(system, f"/link/{system.secret}/solved")
        return code == 200 and text
    text = until(answer)
    assert text == ("yes" if system.model.state.won else "no"), f"/solved says {text}"


def old_secret(system):
    if system.old_secret:
        assert ask_web(system, "/api/status", system.old_secret)[0] == 401, "the old secret works"
    system.old_secret = None


def shows_the_state(system, status):
    state = system.model.state
    return has(status, {**state.status(), "win_output": state.holds_output})


def check_events(system, events):
    wins = [event["win_id"] for event in events if event["event"] == "won"]
    assert len(set(wins)) == len(wins) <= system.model.wins, f"the won events were for {wins}"
    for event in events:
        assert not event["latched"] or event["won"], event
        assert not (event["latched"] and system.cabinet.holds_output) or event["win_output"], event


def event_stream(system):
    until(lambda: any(shows_the_state(system, last) for last in system.web_events()[-1:]))
    check_events(system, system.web_events())


def mqtt(system):
    until(lambda: system.retained("availability") == "online"
          and shows_the_state(system, json.loads(system.retained("status") or "{}")))
    check_events(system, system.mqtt_events())


def calls(system):
    system.calls.check(system.daemon, lambda: solved_link(system))


def card(system):
    def report():
        assert system.start_desk().wait(TIMEOUT) == 0
        text = (system.boot / "simon-status.txt").read_text()
        return "NOT KNOWN" not in text and "No new backup" not in text and text
    state, text = system.model.state, until(report)
    for words, is_true in {"the win is latched": state.latched, "is disabled": not state.enabled,
                           "The cabinet is running": True, "has been restored": False}.items():
        assert (words in text) == is_true, f"'{words}' is {is_true}, but the card says:\n{text}"
    backup = json.loads((system.boot / "simon-backup.json").read_text())
    records = {**backup["records"], **backup["records"]["books"]}
    assert has(records, {**state.totals(), "credits": state.credits}), records
    days = [day["id"] for day in backup["days"]]
    for day in SAMPLE["days"]:
        assert days.count(day["id"]) == bool(state.restores), f"the history has the days {days}"


# `daemon` comes first, since it settles which state the others must show.
CHECKS = [daemon, solved_link, old_secret, event_stream, mqtt, calls, card]
