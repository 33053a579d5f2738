"""The ways to send a command. Each sends it, and returns a function that waits for the outcome."""

import contextlib
import http.client
import json
import subprocess
import time
from typing import Callable, NamedTuple

from harness import SIMONCTL, TIMEOUT
from system.model import Outcome

# A command from the network is carried out within this many seconds, or never.
DEADLINE = 2
LINKS = ["solve", "reset", "enable", "disable", "start", "preset dear", "preset normal"]


def outcome_of(reply):
    if not reply or "stopped answering" in reply.get("message", ""):
        return Outcome.UNKNOWN
    if reply["ok"]:
        return Outcome.DONE
    assert reply["error"] in ("ignored", "expired", "unavailable", "refused"), reply
    return Outcome.IGNORED if reply["error"] == "ignored" else Outcome.NOT_DONE


def by_socket(system, command):
    client = system.daemon.connect()
    client.socket.sendall(f"{command}\n".encode())

    def finish():
        with client, contextlib.suppress(ConnectionError):
            return outcome_of(client.read())
        return Outcome.UNKNOWN
    return finish


def by_simonctl(system, command):
    process = system.spawn(SIMONCTL, "--socket", system.daemon.path, "--json", *command.split(),
                           stdout=subprocess.PIPE)

    def finish():
        outcome = outcome_of(json.loads(process.communicate(timeout=TIMEOUT)[0] or "null"))
        assert process.returncode == {Outcome.DONE: 0, Outcome.UNKNOWN: 69}.get(outcome, 1)
        return outcome
    return finish


def by_http(system, *request):
    connection = system.web.connection()
    try:
        connection.request(*request)
    except ConnectionRefusedError:
        return lambda: Outcome.NOT_DONE

    def finish():
        with contextlib.closing(connection):
            try:
                response = connection.getresponse()
                text = response.read().decode()
            except (ConnectionError, http.client.HTTPException):
                return Outcome.UNKNOWN
        error = {200: None, 401: "refused", 409: "ignored", 503: "unavailable"}[response.status]
        outcome = outcome_of({"ok": not error, "error": error, "message": text})
        assert outcome is (outcome_of(json.loads(text)) if request[0] == "POST" else outcome), text
        return outcome
    return finish


def by_post(system, command):
    return by_http(system, "POST", "/api/command", command,
                   {"Authorization": f"Bearer {system.secret}"})


def by_link(system, command):
    return by_http(system, "GET", f"/link/{system.secret}/{command.replace(' ', '-')}")


def by_mqtt(system, command):
    if "broker" not in system.running:
        return lambda: Outcome.NOT_DONE
    was_running = "simon-mqtt" in system.running
    process = system.spawn("stdbuf", "-oL", "mosquitto_rr", *system.broker_address, "-d", "-q", 1,
                           "-t", "simon/cabinet/command", "-e", "simon/cabinet/reply",
                           "-m", command, "-W", TIMEOUT, stdout=subprocess.PIPE)
    next(line for line in process.stdout if "received PUBACK" in line)

    def finish():
        if "simon-mqtt" not in system.running:
            process.kill()
            return Outcome.UNKNOWN if was_running else Outcome.NOT_DONE
        reply = next((line for line in process.stdout if line.startswith("{")), None)
        assert reply, "simon-mqtt did not reply"
        return outcome_of(json.loads(reply))
    return finish


class Route(NamedTuple):
    name: str
    send: Callable
    through: list
    has_deadline: bool = False
    commands: list = None  # None means all


ROUTES = [
    Route("the socket", by_socket, ["simond"]),
    Route("simonctl", by_simonctl, ["simond"]),
    Route("POST", by_post, ["simon-web", "simond"], True),
    Route("a link", by_link, ["simon-web", "simond"], True, LINKS),
    Route("MQTT", by_mqtt, ["simon-mqtt", "simond"], True),
]


def deliver(system, route, command, rule, hold=0, victim=None, delay=0):
    """
    Sends a command, and applies its outcome to the model. A stalled program on its route holds it
    for `hold` seconds. `victim` is killed `delay` seconds after that.
    """
    system.note(f"{command} by {route.name}")
    finish = route.send(system, command)
    is_held = system.stalled in route.through
    # Under strace, a signal takes effect some time after it is sent.
    is_late = (is_held and route.has_deadline and hold > DEADLINE
               and not (system.stalled == "simond" and system.disk_is_slow))
    if is_held:
        system.steps[-1] += f", held for {hold} s"
        time.sleep(hold)
        system.resume()
    if victim:
        system.steps[-1] += f", with {victim} killed after {delay} s"
        time.sleep(delay)
        system.end(victim)
    outcome = finish()
    system.steps[-1] += f": {outcome.name}"
    assert not is_late or outcome in (Outcome.NOT_DONE, Outcome.UNKNOWN), "it ran too late"
    system.model.apply(rule, Outcome.NOT_DONE if is_late else outcome)
    if victim in ("simond", "simon-web"):
        system.calls.note_kill()
    # It may have made its call just before it was killed.
    if victim == "simon-web":
        system.calls.note_standing_wins()
    system.note_wins()
    system.revive_daemon()
    return outcome
