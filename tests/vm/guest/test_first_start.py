"""The set-up from a phone: the hotspot, the installed units, a FAT card and real lines."""

import base64
import json
import time

import test_card
from cabinet import UNIT, Player, sh
from gpio import held_lines
from harness import until
from test_card import BOOT
from test_phone import HOTSPOT_PASSWORD, PhoneCase
from web import Interview

load_tests = test_card.load_tests
BUTTONS, LAMPS, START, RELAY = [9, 10, 11, 7], [4, 17, 27, 8], 20, 26


class FirstStart(PhoneCase):
    files = {"simon-setup.txt": f"password = {HOTSPOT_PASSWORD}\n"}

    def join(self):
        self.hotspot("up as")
        self.phone.admin_secret = HOTSPOT_PASSWORD
        self.phone.join(sh("hostname"))

    def hold(self, asked, pin):
        """gpio-sim takes each new pull for the level, so a closed button has to keep insisting."""
        def insist():
            for _ in range(60):
                self.header.set(pin, True)
                time.sleep(0.004)
            screen = asked.screen()
            return screen["step"] > asked.step or "Let go" in "".join(screen["notes"][-1:])

        until(insist, 30)
        self.header.set(pin, False)

    def lit(self):
        return [button for button, lamp in zip(BUTTONS, LAMPS)
                if self.header.level(lamp)]

    def try_the_parts(self, asked):
        for pad in range(4):
            asked.next(f"Pad {pad + 1} of 4")
            until(lambda: self.lit() == [BUTTONS[pad]])
            self.header.tap(BUTTONS[pad])
        asked.next("start")
        self.header.tap(START)

    def set_up(self):
        asked = Interview(self.phone, "find")
        asked.answer("leave alone", f"GPIO{RELAY}")
        asked.answer("How many pads", "4")
        for pin in *BUTTONS, START:
            asked.next("Hold down")
            self.hold(asked, pin)
        asked.answer("strict", "")
        asked.answer("other controls", "no")
        asked.answer("drive lamps", ", ".join(f"GPIO{lamp}" for lamp in sorted(LAMPS)))
        for _ in LAMPS:
            lamp = int(asked.next("has lit")["question"]["text"].split()[0][4:])
            self.assertEqual(self.header.level(lamp), 1)
            self.hold(asked, BUTTONS[LAMPS.index(lamp)])
        for words, answer in ("buzzer", ""), ("four notes", "yes"), ("TM1637", ""):
            asked.answer(words, answer)
        self.try_the_parts(asked)
        result = asked.next("result")["result"]
        self.assertEqual(result["problems"], [])
        self.done(self.phone.admin("settings", {
            "revision": self.phone.state()["revision"], "kind": "home", "confirmed": True,
            "changes": [*result["changes"],
                        {"section": "cabinet", "key": "name", "value": "Kitchen"}]}))

    def take_back(self, whole):
        """Does what the page does with the one file."""
        phone = self.phone
        reply = self.done(phone.admin("simon.ini", whole["config"]))
        self.done(phone.admin("restore/77", whole["records"]))
        for name, text in whole["languages"].items():
            self.done(phone.admin(f"language-files/{name}", base64.b64decode(text), "PUT"))
        self.done(phone.admin("settings", {"revision": reply["revision"], "confirmed": True,
                                           "changes": reply["changes"]}))

    def test_a_blank_card_becomes_a_game_and_a_second_card_the_same_cabinet(self):
        self.join()
        self.assertEqual(self.phone.ask("/api/kinds")[0], 401)
        self.assertEqual((held_lines(), self.trace.driven(self.header)), (0, set()))
        self.set_up()
        UNIT.wait(name="Kitchen", faults=[])
        self.assertEqual(self.trace.driven(self.header), set(LAMPS))
        self.assertEqual((BOOT / "simon-setup.txt").read_text(), "")
        self.assertIn(" vfat ro,", sh(f"grep {BOOT} /proc/mounts"))

        self.done(self.phone.save({"classic steps": "2", "classic cheer": "no", "outputs always_on":
                                   "GPIO21", "outputs win": f"GPIO{RELAY}"}, confirmed=True))
        time.sleep(3)
        since = time.monotonic()
        asked = Interview(self.phone, "try")
        self.try_the_parts(asked)
        asked.next("four notes")
        # The phone goes away, and the cabinet takes its pins back.
        time.sleep(17)
        self.assertFalse(asked.screen()["running"])
        self.assertNotIn(1, self.levels(RELAY, since))
        self.assertNotIn(0, self.levels(21, since))
        player = Player(self.trace, self.header, BUTTONS, LAMPS)
        player.push(START)
        player.play([1, 2])
        UNIT.wait(phase="won", faults=[])

        whole = {"config": self.done(self.phone.admin("simon.ini")), "languages": {},
                 "records": json.dumps(self.done(self.phone.admin("backup")))}
        self.new_card()
        self.join()
        self.take_back(whole)
        UNIT.wait(name="Kitchen", best=2, rounds=2, faults=[])
