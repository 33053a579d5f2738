"""The receiver of on_won, and the account of which wins it may and must be told about."""

import http.client
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from harness import TIMEOUT, until


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mood = self.server.mood if self.path == "/won" else None
        if mood:
            self.server.calls.append(mood)
        if mood != "hangs up":
            self.send_response(500 if mood == "fails" else 200)
            self.end_headers()

    def log_message(self, *arguments):
        pass


class Receiver(HTTPServer):
    MOODS = ["answers", "fails", "hangs up", "is away"]

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        # This socket keeps the port while the receiver is away.
        self.holder = self.socket
        self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self.server_bind()
        self.mood, self.calls = "is away", []  # the mood that each call met
        self.set_mood("answers")

    def set_mood(self, mood):
        was_away, self.mood = self.mood == "is away", mood
        if was_away and mood != "is away":
            self.socket = socket.create_server(self.server_address, reuse_port=True)
            threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        elif mood == "is away" and not was_away:
            self.shutdown()
            self.socket.close()

    def close(self):
        self.set_mood("is away")
        self.holder.close()

    def handle_error(self, *arguments):
        """A caller that is killed breaks its connection."""

    def take_calls(self):
        """Requests are served in order, so the answer to ours comes after every earlier call."""
        if self.mood != "is away":
            connection = http.client.HTTPConnection(*self.server_address, timeout=TIMEOUT)
            connection.request("GET", "/")
            connection.getresponse().close()
        return [self.calls.pop(0) for _ in range(len(self.calls))]


class Calls:
    """A call does not name its win, so calls are counted against the wins that could cause one."""

    def __init__(self, model, receiver):
        self.model, self.receiver = model, receiver
        self.callable = set()  # they stood while a call could be made
        self.closed = set()  # they have had their call, or their chance of one
        self.answered = set()  # they may have had a call that succeeded
        self.doubtful = 0  # up to this win, a kill may have lost the call or its confirmation

    def note_standing_wins(self):
        """Call this whenever simon-web is running and the state may have changed."""
        if self.receiver.mood != "is away":
            self.callable |= self.model.standing_wins() - self.closed

    def note_kill(self):
        self.doubtful = self.model.wins

    def check(self, daemon, ask_web):
        self.note_standing_wins()
        standing = self.model.standing_wins()
        owed = {win for win in standing & self.callable if win > self.doubtful}
        if self.receiver.mood != "is away":
            daemon.wait(win_due=False)
        if owed and owed == standing:
            until(lambda: self.receiver.calls)
        # simon-web has one thread, so it has now sent any request that it had claimed.
        ask_web()
        calls = self.receiver.take_calls()
        assert len(calls) <= len(self.callable), \
            f"on_won had {len(calls)} calls, for {len(self.callable)} wins that could be called"
        if any(mood not in ("fails", "hangs up") for mood in calls):
            self.answered |= self.callable
        # After simond restarts, simon-web goes on trying a call that it knows it has not made.
        may_follow = (standing & self.callable) - owed if len(calls) < len(self.callable) else set()
        self.closed |= self.callable - may_follow
        self.callable = may_follow

        last = {state.last_win for state in self.model.states}
        if 0 not in last and not last & self.answered:
            until(lambda: "A4" in daemon.warnings() or (may_follow and self.receiver.calls))
        elif last == {0} or (last == owed and last <= self.answered):
            until(lambda: "A4" not in daemon.warnings())
