"""Far more input than anyone means."""

import contextlib
import os
import socket
import time

from cabinet import BARE, START, STRICT, CabinetCase


class Storms(CabinetCase):
    SECONDS = 1

    def test_10000_edges_a_second_on_one_line(self):
        daemon = self.cabinet("[classic]\nsequence = 2, 2\n[cabinet]\nabandon = off" + BARE)
        self.player.push(START)
        self.player.watch(1)
        noisy, pad = self.header.pull(STRICT), self.header.pull(6)
        began, edges, log = time.monotonic(), 10000 * self.SECONDS, daemon.log()
        for edge in range(edges):
            os.write(noisy, b"pull-up" if edge % 2 else b"pull-down")
            if edge in (edges // 2, edges // 2 + 600):
                os.write(pad, b"pull-down" if edge == edges // 2 else b"pull-up")
            time.sleep(max(began + edge / 10000 - time.monotonic(), 0))
        self.assertLess(time.monotonic() - began, self.SECONDS + 0.1)
        os.close(noisy)
        os.close(pad)
        self.assert_has(daemon.status(), completed=1, strict=False, faults=[])
        self.assertGreater(daemon.ask("stats")["buttons"]["strict"]["glitches"], edges // 3)
        self.assertEqual(daemon.log(), log)


class Clients(CabinetCase):
    def test_playback_keeps_its_schedule_among_clients_that_misbehave(self):
        daemon = self.cabinet("[classic]\nfirst_round = 13\nnote_length = 1s, 1s, 1s, 40ms\n"
                              "gap = 40ms" + BARE)
        self.player.push(START)
        time.sleep(0.4)
        end, connections = time.monotonic() + 1.2, 0
        while time.monotonic() < end:
            with contextlib.ExitStack() as stack:
                for junk in [b"status\n" * 40, b"frames\n", b"\xff\0\n" * 40, b"x" * 9999, b""] * 4:
                    with contextlib.suppress(OSError):
                        client = stack.enter_context(socket.socket(socket.AF_UNIX))
                        client.connect(str(daemon.path))
                        client.send(junk)
                        connections += 1
                time.sleep(0.02)
        flashes = self.player.watch(13)
        late = [abs(on - flashes[0][1] - 0.08 * step) for step, (_, on, _) in enumerate(flashes)]
        self.assertLess(max(late), 0.003)
        self.assertGreater(connections, 100)
