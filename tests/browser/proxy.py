"""A bad network between the browser and simon-web, both on loopback."""

import contextlib
import socket
import threading
import time


class Proxy:
    """`bunch` holds answers back until the next multiple of that many seconds. While `cut`, all
    data is lost, and its connection stays silent for good. `hold` delays each command.
    `is_real` hides from the page that the cabinet is virtual."""

    def __init__(self, web):
        self.target, self.bunch, self.hold, self.cut = web.port, 0, 0, False
        self.is_real = False
        self.server = socket.create_server(("127.0.0.1", 0))
        self.port, self.sockets = self.server.getsockname()[1], [self.server]
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self.server.accept()[0]
                try:
                    far = socket.create_connection(("127.0.0.1", self.target))
                except ConnectionError:
                    # simon-web is restarting.
                    near.close()
                    continue
                self.sockets += [near, far]
                for ends in (near, far, False), (far, near, True):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self.pass_on, args=ends, daemon=True).start()

    def pass_on(self, source, sink, is_answer):
        with contextlib.suppress(OSError):
            while source.recv(1, socket.MSG_PEEK):
                if is_answer and (bunch := self.bunch):
                    time.sleep(bunch - time.monotonic() % bunch)
                data = source.recv(1 << 20)
                if self.cut:
                    return
                if data.startswith(b"POST"):
                    time.sleep(self.hold)
                if self.is_real:
                    data = data.replace(b'"virtual":true', b'"virtual":null')
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def close(self):
        for each in self.sockets:
            with each, contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
