"""Long runs, on the virtual clock: ./dev soak"""

import os
import random
import subprocess
import time
from pathlib import Path

import audio
import test_storms
import test_systemd
from cabinet import BUTTONS, START, CabinetCase, Player
from encoder import TRIGGER, Encoder
from harness import BIN
from sounds import write_tone
from web import SECRET, Web, events

HOUR, NOTCH, MOTOR, BUZZER = 3600, 19, 18, 20
CONFIG = ("[classic]\nsteps = 3\nlives = 2\n[audio]\nlatency = 100ms\nsleep_after = 1s\n"
          "[display]\ndriver = ht16k33\nbus = {bus}\n[controls]\nstrict = input1:BTN_TRIGGER\n"
          f"[buzzer]\npin = {BUZZER}\ntype = active\n[tickets]\nmotor = {MOTOR}\nnotch = {NOTCH}\n"
          "[sounds]\nwin = win.wav\n[mqtt]\nbroker = 127.0.0.1\nname = soak\ncommands = yes\n")


def footprint(pid):
    """Memory of its own in KiB, descriptors and threads."""
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return (int(status["RssAnon"].split()[0]), len(os.listdir(f"/proc/{pid}/fd")),
            int(status["Threads"]))


class LongStorm(test_storms.Storms):
    SECONDS = 60


class TwentyCrashes(test_systemd.Crashes):
    COUNT = 20


class Soak(CabinetCase):
    def begin(self):
        self.cards()
        self.bus = self.i2c(0x70)
        self.dice = random.Random(1)
        self.header, self.encoder = self.chip(), Encoder()
        self.addCleanup(self.encoder.unplug)
        self.simond = self.daemon(CONFIG.format(bus=self.bus.number))
        write_tone(self.simond.config.with_name("win.wav"), 500, 2)
        self.simond.start()
        time.sleep(3)

    def spawn(self, *command):
        process = self.enterContext(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self.addCleanup(process.terminate)
        return process

    def join_the_network(self):
        self.broker = self.spawn("mosquitto")
        self.bridge = self.spawn(BIN / "simon-mqtt", "--config", self.simond.config,
                                 "--socket", self.simond.path)
        self.web = Web(self.folder(), self.simond,
                       f"secret = {SECRET}\non_won = http://127.0.0.1:9/").start()
        self.addCleanup(self.web.stop)

    def wins(self, player):
        player.play([1, 2, 3])
        self.assertEqual(self.simond.status()["phase"], "won")

    def errs(self, player):
        for _ in range(2):
            player.answer([(player.series(1)[0] + 1) % 4])
        self.assertEqual(self.simond.status()["phase"], "lost")

    def mashes(self, player):
        for _ in range(50):
            self.header.tap(self.dice.choice(BUTTONS + [START]), self.dice.random() / 9)

    def walks_away(self, player):
        player.series(1)

    def leans_on_a_pad(self, player):
        self.header.tap(BUTTONS[0], hold=30)

    def loses_the_sound(self, player):
        time.sleep(1)
        audio.unplug()
        player.play([1, 2])
        audio.plug()

    def loses_the_header(self, player):
        self.header.unplug()
        time.sleep(20)
        self.header.plug()

    def replugs_the_encoder(self, player):
        self.encoder.unplug()
        time.sleep(5)
        self.encoder.plug()
        time.sleep(2)
        for strict in True, False:
            self.encoder.tap(TRIGGER)
            self.assertEqual(self.simond.status()["strict"], strict)

    def pays_tickets_from_the_console(self, player):
        with self.web.open("/api/events") as stream:
            self.web.ask("/api/command", "tickets 3")
            for _ in range(3):
                self.header.tap(NOTCH, 0.05, 0.2)
            self.assertIn(("tickets", 0),
                          ((each["event"], each["tickets_owed"]) for each in events(stream)))

    def restarts_the_broker_and_solves(self, player):
        self.broker.kill()
        self.broker.wait()
        self.broker = self.spawn("mosquitto")
        time.sleep(5)
        subprocess.run("mosquitto_pub -h 127.0.0.1 -t simon/soak/command -m solve".split())
        self.simond.wait(solved=True)

    def reloads(self, player):
        self.simond.process.send_signal(1)

    def test_a_busy_day(self):
        # The first midnight opens the history, and that takes memory once. Let it come early.
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        subprocess.run(["date", "-us", "2027-03-01 23:30"], check=True, stdout=subprocess.DEVNULL)
        self.begin()
        self.join_the_network()
        visitors = [self.wins, self.errs, self.mashes, self.walks_away, self.leans_on_a_pad,
                    self.loses_the_sound, self.loses_the_header, self.reloads,
                    self.replugs_the_encoder, self.pays_tickets_from_the_console,
                    self.restarts_the_broker_and_solves]
        footprints = []
        for hour in range(1, 25):
            end = time.monotonic() + HOUR
            for visit in self.dice.sample(visitors, len(visitors)):
                self.trace.history.clear()
                player = Player(self.trace, self.header)
                player.push(START)
                visit(player)
                time.sleep(200)
                self.assert_has(self.simond.status(), phase="idle", faults=[])
            self.simond.ask("sleep")
            time.sleep(end - time.monotonic())
            self.simond.ask("wake")
            footprints.append([footprint(each.pid) for each in
                               (self.simond.process, self.web.process, self.bridge)])
            print(f"     hour {hour}: KiB, descriptors, threads {footprints[-1]}")
        self.assertEqual({day["date"] for day in self.simond.days()}, {"2027-03-01", "2027-03-02"})
        for program in zip(*footprints[3:]):
            memory, descriptors, threads = zip(*program)
            self.assertLess(max(memory) - memory[0], 128)
            self.assertEqual((len(set(descriptors)), len(set(threads))), (1, 1))

    def test_an_idle_day_logs_nothing_and_counts_only_its_hours(self):
        self.begin()
        log, before = self.simond.log(), self.simond.ask("stats")
        for hour in range(4, 25, 4):
            time.sleep(4 * HOUR)
            print(f"     hour {hour}")
        self.assertEqual((self.simond.log(), self.simond.ask("stats")), (log, before))
        self.assertAlmostEqual(sum(float(day["hours_awake"]) for day in self.simond.days()), 24)
        self.assert_has(self.simond.status(), mode="attract", faults=[])
