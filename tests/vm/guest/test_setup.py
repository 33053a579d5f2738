"""simond --setup, in a terminal, on a cabinet that is wired anyhow."""

import os
import pty
import re
import select
import signal
import subprocess
import time

from cabinet import BARE, CONFIG, UNIT, CabinetCase, Player, sh
from encoder import ABS_X, EV_ABS, TRIGGER, Encoder
from gpio import debug_listing, held_lines
from harness import SIMOND, run

LAMP_OF = {"GPIO9": 25, "GPIO24 high": 4, "key": 17, "stick": 12}
ACTIVE_LOW_LAMP, BUZZER, RELAY = 4, 21, 26


class Wiring:
    """gpio-sim takes each new pull for the level, so a closed button has to keep insisting."""

    def __init__(self, header, encoder):
        self.header, self.encoder = header, encoder

    def set(self, button, closed):
        if button == "key":
            self.encoder.set(TRIGGER + 2, closed)
        elif button == "stick":
            self.encoder.send(EV_ABS, ABS_X, 0 if closed else 127)
        else:
            self.header.set(int(re.search(r"\d+", button)[0]), closed != button.endswith("high"))

    def lit(self):
        driven = debug_listing()
        return [button for button, line in LAMP_OF.items()
                if re.search(rf"gpio-{self.header.base + line} .*simond.* out", driven)
                and self.header.level(line) != (line == ACTIVE_LOW_LAMP)]


class Setup(CabinetCase):
    def setUp(self):
        super().setUp()
        self.header, self.encoder = self.chip(), Encoder()
        self.addCleanup(self.encoder.unplug)
        self.addCleanup(sh, f"systemctl stop simond; rm -f {CONFIG}* /var/lib/simond/*")
        self.wiring = Wiring(self.header, self.encoder)
        CONFIG.write_text("; the old one\n")

    def begin(self):
        self.terminal, far_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.wizard = subprocess.Popen([SIMOND, "--setup"], stdin=far_end, stdout=far_end,
                                       stderr=far_end)
        self.addCleanup(self.wizard.kill)
        self.addCleanup(os.close, far_end)
        self.screen = ""

    def expect(self, pattern, meanwhile=lambda: None):
        deadline = time.monotonic() + 10
        while not (found := re.search(pattern, self.screen)):
            self.assertLess(time.monotonic(), deadline, f"no {pattern} in {self.screen}")
            meanwhile()
            if select.select([self.terminal], [], [], 0.004)[0]:
                self.screen += os.read(self.terminal, 9999).decode()
        self.screen = self.screen[found.end():]
        return found[0]

    def answer(self, question, text):
        self.expect(question)
        os.write(self.terminal, f"{text}\n".encode())

    def hold(self, button):
        self.expect("Let go", lambda: self.wiring.set(button, True))
        self.wiring.set(button, False)

    def find_the_buttons(self):
        self.begin()
        self.answer("leave alone", f"GPIO{RELAY}")
        self.answer("How many pads", "forty")
        self.answer("not a whole number", "")
        for prompt, button in [("of pad 1", "GPIO9"), ("of pad 2", "GPIO9"),
                               ("That one is pad 1", "GPIO24 high"), ("of pad 3", "key"),
                               ("of pad 4", "stick"), ("of start", "GPIO23 high")]:
            self.expect(prompt)
            self.hold(button)
        self.answer("of strict", "")
        self.answer("other controls", "")
        self.answer("drive lamps", "GPIO4, GPIO24")
        self.answer("GPIO24 has a button on it", "GPIO4, PIN11, 12, GPIO25, GPIO27")

    def test_it_writes_a_private_config_on_which_a_game_is_won(self):
        self.find_the_buttons()
        while "buzzer" not in self.expect("has lit|has a buzzer"):
            if lit := self.wiring.lit():
                self.hold(*lit)
            else:
                self.answer("", "")
        self.answer("", f"GPIO{BUZZER}")
        self.answer("passive", "")
        self.answer("Did you hear", "y")
        self.assertGreater(len(self.levels(BUZZER)), 500)
        self.answer("TM1637", "")
        self.expect(r"pad 1's lamp +GPIO25|GPIO25 pad 1's lamp")
        self.answer("Save this as /etc/simon.ini", "")
        self.assertEqual(self.wizard.wait(10), 0)
        self.assertEqual(self.trace.driven(self.header), {*LAMP_OF.values(), 27, BUZZER})
        self.assertEqual(CONFIG.with_suffix(".ini.old").read_text(), "; the old one\n")
        self.assertEqual(sh(f"stat -c '%G %a' {CONFIG} {CONFIG}.old"), "simon 640\nroot 640")
        self.assertIn("lamp = GPIO4 active-low", CONFIG.read_text())

        # The player takes a high level for lit.
        CONFIG.write_text(CONFIG.read_text().replace("GPIO4 active-low", "GPIO4")
                          + "[classic]\nsequence = 2, 4, 1, 3\nfirst_round = 4")
        sh("systemctl start simond; sleep 3")
        player = Player(self.trace, self.wiring, list(LAMP_OF), list(LAMP_OF.values()), self.header)
        player.push("GPIO23 high")
        player.play([4])
        UNIT.wait(phase="won", faults=[])

    def test_on_a_configured_cabinet_only_the_wiring_changes(self):
        settings = ("[cabinet]\nname = Hall ; by the door\ncoins_per_game = 2\n"
                    "[controls]\ncoin = PIN38\n[outputs]\nwin = GPIO19\n"
                    "[display]\ndriver = ht16k33\n[web]\nadmin_secret = Escape#2026\n"
                    "[pad 1]\nname = Owl\nbutton = GPIO6\n")
        CONFIG.write_text(settings)
        self.find_the_buttons()
        while "buzzer" not in self.expect("has lit|has a buzzer"):
            self.answer("", "")
        self.answer("", "GPIO19")
        self.answer("GPIO19 is in use", f"GPIO{BUZZER}")
        for question in "passive", "Did you hear", "Save this as":
            self.answer(question, "")
        self.assertEqual(self.wizard.wait(10), 0)
        kept = CONFIG.read_text().splitlines()
        self.assertEqual([line for line in settings.splitlines() if line not in kept],
                         ["button = GPIO6"])
        self.assertIn("name = Owl\nbutton = GPIO9\n", CONFIG.read_text())
        self.assertNotIn("mixer", CONFIG.read_text())
        sh("simond --check")

    def test_interrupted_with_a_lamp_lit_it_leaves_every_pin_and_file_as_they_were(self):
        for line in 5, 9, RELAY:
            self.header.set(line, False)
        before = [self.header.level(line) for line in range(28)]
        for number in signal.SIGINT, signal.SIGHUP:
            self.find_the_buttons()
            self.answer("GPIO4 is high", "")
            self.expect("GPIO4 is low")
            self.wizard.send_signal(number)
            self.assertEqual(self.wizard.wait(5), 1)
            self.assertEqual([self.header.level(line) for line in range(28)], before)
            self.assertEqual((held_lines(), self.trace.driven(self.header)), (0, {4}))
            self.assertEqual(sh(f"cat {CONFIG}*"), "; the old one")

    def test_it_will_not_compete_with_the_daemon(self):
        CONFIG.write_text(BARE)
        sh("systemctl start simond")
        UNIT.wait(faults=[])
        result = run(SIMOND, "--setup", input="")
        self.assertEqual(result.returncode, 69)
        self.assertIn("systemctl stop simond", result.stderr)
