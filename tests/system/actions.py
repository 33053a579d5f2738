"""What may happen to a cabinet. A new action is one function and one row of ACTIONS."""

import json
import signal

from harness import until
from system import restores, rules
from system.calls import Receiver
from system.checks import ask_web
from system.model import Outcome
from system.programs import SLOW_SAVES
from system.routes import DEADLINE, ROUTES, deliver
from web import ADMIN

SERVICES = ["simond", "simon-web", "simon-mqtt"]


def draw_trouble(random, victims):
    """Returns the arguments of deliver() that say what happens to a request on its way."""
    return {"hold": random.choice([0.1, DEADLINE + 1]),
            "victim": random.choice(victims) if random.random() < 0.15 else None,
            "delay": random.choice([0, 0.002, 0.02, 0.3])}


def waits_for_input(status):
    all_joined = not status["round"] and len(status.get("players") or []) == 2
    return status["phase"] not in ("playback", "mistake", "between") and not all_joined


def send(system, random, command, through="simond"):
    route = random.choice([route for route in ROUTES if through in route.through
                           and command in (route.commands or [command])])
    rule = rules.COMMANDS[command]
    outcome = deliver(system, route, command, rule, **draw_trouble(random, route.through))
    # A busy machine can make any command expire, but with no other trouble it must get through.
    if outcome is Outcome.NOT_DONE and not system.troubled:
        until(lambda: deliver(system, route, command, rule) is not Outcome.NOT_DONE)
    until(lambda: waits_for_input(system.daemon.wait()))


def command(system, random):
    send(system, random, random.choice(list(rules.COMMANDS)))


def play(system, random):
    cabinet = system.cabinet
    joins = ["tap 1", "tap 2"][:random.randint(1, 2)] if cabinet.game == "elimination" else []
    moves = random.choices(["tap 1", "tap 1", "tap 2", "skip", "interrupt", "coin", "collect",
                            "preset dear", "preset normal"],
                           k=random.randint(1, cabinet.rounds))
    for name in ["reset", *["coin"] * system.model.state.price, "start", *joins, *moves]:
        send(system, random, name)


def pass_through_a_mode(system, random):
    """Service mode and sleep interrupt a game, and allow no play until they end."""
    enter, leave = random.choice([("service on", "service off"), ("sleep", "wake")])
    system.resume()
    deliver(system, ROUTES[0], enter, rules.refund)
    deliver(system, ROUTES[0], "skip", lambda state: None)
    deliver(system, ROUTES[0], "collect", rules.COMMANDS["collect"])
    deliver(system, ROUTES[0], leave, lambda state: state)
    # The model has no sleep, so a later kill must not find one on the disk.
    if enter == "sleep":
        stop_daemon(system)
        system.revive_daemon()


def stop_joining(system):
    """The time to join is limited, and the model has no clock."""
    if any(not state.round for state in system.model.states):
        deliver(system, ROUTES[0], "interrupt", rules.COMMANDS["interrupt"])


def solve_and_reset(system, random):
    for name in random.choice([["solve"], ["reset"], ["solve", "solve"], ["solve", "reset"],
                               ["reset", "solve"]]):
        send(system, random, name)


def restore_with_simonctl(system, random):
    restores.with_simonctl(system, random, **draw_trouble(random, ["simond"]))


def undo_a_restore(system, random):
    restores.undo(system)


def restore_from_the_card(system, random):
    restores.from_the_card(system, random, **draw_trouble(random, ["simond", "simon-desk"]))


def interrupt_a_slow_restore(system, random):
    slow_the_disk(system, random)
    way, victim = random.choice([(restores.with_simonctl, "simond"),
                                 (restores.from_the_card, "simond"),
                                 (restores.from_the_card, "simon-desk")])
    way(system, random, victim=victim, delay=random.randrange(20) / 10)


def restore_a_cut_backup(system, random):
    system.note("restore a backup that is cut short")
    system.resume()
    file = system.folder / "backup.json"
    restores.write_backup(random, file)
    file.write_text(file.read_text()[:-random.randint(1, 500)])
    result = system.daemon.ctl("restore", file)
    assert result.returncode == 65 and "nothing is changed" in result.stderr, result


def reload(system, more=""):
    """Returns when simond has read the file, so that the reload cannot overtake a later step."""
    if system.stalled == "simond":
        system.resume()
    system.write_config(more)
    with system.daemon.connect() as client:
        client.ask("watch")
        system.running["simond"].send_signal(signal.SIGHUP)
        client.events_until("config")


def reload_a_typo(system, random):
    system.note("reload with a typo, and correct it")
    system.resume()
    reload(system, "[outputs]\nwin_hld = 1s\n")
    system.daemon.fault("E1")
    deliver(system, ROUTES[0], "coin", rules.coin)
    reload(system)
    until(lambda: "E1" not in system.daemon.faults())


def stop_an_untouched_game(system):
    """A new config ends such a game, and the model does not know when it comes into force."""
    if system.cabinet.game in ("code", "elimination") and any(
            state.playing and not state.completed for state in system.model.states):
        deliver(system, ROUTES[0], "interrupt", rules.COMMANDS["interrupt"])


def change_the_secret(system, random):
    stop_an_untouched_game(system)
    system.old_secret, system.secret = system.secret, f"secret-{random.randrange(10**9)}"
    system.note(f"reload with {system.secret}")
    reload(system)


def change_the_secret_in_settings(system, random):
    system.recover()
    stop_an_untouched_game(system)
    system.old_secret, system.secret = system.secret, f"secret-{random.randrange(10**9)}"
    system.note(f"save {system.secret} under Settings")
    until(lambda: ask_web(system, "/api/settings/state", ADMIN)[0] == 200)
    answer = system.web.save({"web secret": system.secret})
    assert answer == (200, {"ok": True}), answer


def stall(system, random):
    name = random.choice(SERVICES)
    system.note(f"stall {name}")
    system.stall(name)
    return name


def send_into_a_stall(system, random):
    send(system, random, random.choice(["solve", "reset", "coin"]), stall(system, random))


def win_behind_a_stall(system, random):
    system.note("stall simon-web")
    system.stall("simon-web")
    for name in ["reset", "solve", "reset", "solve"][:random.randint(2, 4)]:
        deliver(system, ROUTES[0], name, rules.COMMANDS[name])


def kill(system, random):
    name = random.choice([*SERVICES, "broker"])
    system.note(f"kill {name}")
    system.end(name)
    system.revive_daemon()


def stop_daemon(system):
    system.end("simond", signal.SIGTERM)
    system.model.saved()


def slow_the_disk(system, random):
    system.note("restart simond on a slow disk")
    stop_daemon(system)
    system.revive_daemon(SLOW_SAVES)


def command_while_loading(system, random):
    name = random.choice(["coin", "reset", "solve", "start"])
    system.note("restart simond, and hold up the reading of its records")
    stop_daemon(system)
    system.model.restart()
    system.start_daemon(system.daemon.trace_options(["records.json"], "read:delay_enter=600s"))
    status = system.daemon.wait()
    assert status["won"] is None, status
    # The cabinet cannot know of a stored win, so a Solve is a new one.
    if name == "solve":
        system.model.apply(lambda state: state._replace(won=False), Outcome.DONE)
    # After 10 s the records count as unreadable, and a game may start.
    if name == "start":
        reply = system.daemon.ask(name)
        assert not reply["ok"] or reply["records"] != "loading", reply
        name = "reset"
    deliver(system, ROUTES[0], name, rules.COMMANDS[name])
    system.daemon.untrace()
    system.daemon.wait(records="ready")


def kill_after_a_save(system, random):
    """Nothing that has reached the disk is lost. The coin makes this state differ from the last."""
    system.note("wait for a save, and kill simond")
    system.resume()
    coins = system.daemon.ask("stats")["socket_coins"] + 1
    deliver(system, ROUTES[0], "coin", rules.coin)
    file = system.daemon.state / "records.json"
    until(lambda: file.exists()
          and json.loads(file.read_text())["books"].get("socket_coins") == coins)
    system.model.saved()
    system.end("simond")
    system.revive_daemon()


def change_the_receiver(system, random):
    """This comes only at the start of a step, when no call that is owed is on its way."""
    mood = random.choices(Receiver.MOODS, [7, 2, 2, 1])[0]
    if mood != system.receiver.mood:
        system.note(f"the receiver {mood}")
        system.receiver.set_mood(mood)
        system.note_wins()


# Each action, and how often it is drawn.
ACTIONS = {
    command: 6,
    play: 4,
    pass_through_a_mode: 2,
    solve_and_reset: 5,
    restore_with_simonctl: 1,
    restore_from_the_card: 1,
    undo_a_restore: 2,
    interrupt_a_slow_restore: 2,
    restore_a_cut_backup: 1,
    change_the_secret: 2,
    change_the_secret_in_settings: 1,
    reload_a_typo: 1,
    stall: 2,
    send_into_a_stall: 2,
    win_behind_a_stall: 1,
    kill: 3,
    kill_after_a_save: 1,
    slow_the_disk: 1,
    command_while_loading: 1,
}
