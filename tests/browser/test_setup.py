"""The set-up of a new card, the one file, and the pages of Settings, as an owner uses them."""

import json

from browser.page import PHONE, PageCase
from browser.webkit import WebKitCase
from harness import SOURCE, until
from web import ADMIN, SECRET, wave_file

SAMPLE = SOURCE / "tests/released/1.3.0/cabinet.json"


class Steps:
    def begin(self, is_real=False):
        self.server = self.new_card()
        self.network = self.proxy(self.server)
        self.network.is_real = is_real
        self.page.get(f"http://127.0.0.1:{self.network.port}/#{ADMIN}")
        self.see("What is this card for?")

    def pin(self, gpio):
        until(lambda: self.js("""const pin = [...document.querySelectorAll(".header button")]
            .find(each => each.textContent.endsWith(arguments[0]) && each.offsetParent);
            pin?.click();
            return Boolean(pin)""", f"GPIO{gpio}"))

    def press(self, *steps):
        for words, answer in steps:
            self.see(words)
            self.pin(answer) if isinstance(answer, int) else self.tap(answer)

    def disturb(self, words, state):
        """The screen outlasts a reload, a lost network and a second phone that only looks."""
        self.see(words)
        self.page.refresh()
        self.see(words)
        self.network.cut = True
        self.see("Not connected")
        self.network.cut = False
        self.see(words)
        self.assertEqual(self.server.admin("kinds")[0], 200)
        self.look(f"setup-{state}")

    def try_the_pads(self, *pins):
        self.press(*((f"Pad {pad} of", pin) for pad, pin in enumerate(pins, 1)))

    def test_a_home_is_set_up_with_only_a_name_whatever_disturbs_it(self):
        self.begin()
        self.look("setup-begin")
        self.press(("this card", "A new cabinet"), ("Where will", "An arcade"), ("price", "Back"))
        self.disturb("Where will it stand?", "kind")
        self.press(("Where will", "A home"), ("called", "Go on"), ("Type a name first", "Go on"))
        self.find("#setup-name").send_keys("Kitchen")
        self.disturb("What is it called?", "name")
        self.tap("Go on")
        self.disturb("pad 1's lamp", "picture")
        self.press(("wired", "Find out for me"), ("leave alone", "Back"),
                   ("How is it wired?", "As in this picture"), ("Pad 1 of 4", 5))
        self.disturb("Pad 2 of 4", "trial")
        self.assertIn("another phone", str(self.server.admin("interview", {"task": "find"})))
        self.press(("Pad 2 of 4", 6), ("Pad 3 of 4", 12), ("Pad 4 of 4", 13), ("close start", 16),
                   ("close strict", "There is none, or nothing happens"), ("switch for", "No"),
                   ("show 42", "Yes"), ("four notes", "Yes"))
        self.disturb("Kitchen will use this wiring", "save")
        self.assertFalse(self.server.config.exists())
        self.tap("Save and play")
        self.see("Kitchen is ready to play", "Press Start")
        self.server.daemon.wait(name="Kitchen", faults=[])
        self.assertRegex(self.server.config.read_text(), "(?s)strict = none.*timezone = ")


class InWebKit(Steps, WebKitCase):
    def setUp(self):
        super().setUp()
        self.page.set_window_size(*PHONE)


class InChromium(Steps, PageCase):
    def passwords(self, staff):
        for name, text in ("secret", staff), ("admin_secret", "the owner's own"):
            self.see("Password for Settings")
            self.find(f"#setup-{name}").clear()
            self.find(f"#setup-{name}").send_keys(text)
        self.tap("Go on")

    def test_a_room_finds_its_wiring_taps_its_sequence_and_chooses_passwords(self):
        self.begin()
        self.press(("this card", "A new cabinet"), ("Where will", "An escape room"))
        until(lambda: self.js("return document.querySelector('#setup-name')")).send_keys("Vault")
        self.press(("called", "Go on"), ("wired", "Find out for me"), ("leave alone", 26))
        self.look("setup-pins")
        self.press(("alone", "Go on with GPIO26"), ("How many", "2"), ("of pad 1", 9),
                   ("of pad 2", 10), ("of start", "There is none"), ("of strict", "There is none"),
                   ("other controls", "No"), ("drive lamps", 4), ("lamps", "Go on with GPIO4"),
                   ("GPIO4 is high", 9), ("buzzer", "None"), ("four notes", "Yes"),
                   ("TM1637", "None"), ("Pad 1 of 2", 9), ("no lamp", "Nothing happens"),
                   ("Pad 2: no press came", "Go on as it is"), *(("Tap the", n) for n in "212"))
        self.look("setup-sequence")
        self.tap("Go on")
        self.passwords(ADMIN)
        self.see("must differ")
        self.passwords(SECRET)
        self.tap("Save and play")
        self.see("Vault is ready to play", "Operate")
        self.server.daemon.wait(name="Vault", rounds=3)
        self.assertIn("sequence = 2, 1, 2", self.server.config.read_text())

    def test_a_second_phone_that_finishes_first_ends_the_set_up_here(self):
        self.begin()
        self.tap("A new cabinet")
        self.server.save({"cabinet name": "Theirs"}, kind="home", confirmed=True)
        self.see("Theirs", "Press Start")

    def take_back(self, content, is_real=False):
        self.begin(is_real)
        self.tap("A new card for an old cabinet")
        self.see("Give it the old")
        self.pick("#backup", "cabinet.json", content)
        self.see("Nothing is changed yet", "1 sound and 1 language file")
        self.tap("Take this file back")
        self.passwords("for the staff")
        self.see("Go on only if")
        self.look("setup-old")
        self.tap("It is wired like this")
        self.see("The file is taken back", "search for “mqtt password”", "Difficulty of")
        self.server.daemon.wait(name="Old hall", credits=3, presets=["normal", "kids"])
        self.assertEqual(self.server.config.with_name("win.wav").read_bytes(), wave_file(0.02))
        self.assertEqual(self.server.config.with_name("simon-language-it.txt").read_text(), "x")
        self.assertRegex(self.server.config.read_text(), f"(?s){ADMIN}.*win = win.wav")

    def test_one_file_makes_a_new_card_the_same_cabinet(self):
        daemon = self.open_settings(
            "[cabinet]\nname = Old hall\ncoins_per_game = 1\n[controls]\ncoin = GPIO7\n[mqtt]\n"
            "broker = hub\nuser = me\npassword = hidden\n[preset kids]\nclassic.lives = 5\n")
        self.server.admin("sounds/win.wav", wave_file(0.02), "PUT")
        self.server.admin("language-files/simon-language-it.txt", "x", "PUT")
        self.server.save({"sounds win": "win.wav"})
        daemon.ask("credits 3")
        downloaded = self.downloads()
        self.see("note those yourself: Password (MQTT)", "win.wav")
        self.tap("Download this cabinet")
        self.see("Downloaded simon-cabinet-Old-hall")
        text = downloaded("simon-cabinet-Old-hall-*.json")
        self.assertNotRegex(text, f"hidden|{SECRET}|{ADMIN}")
        self.assertEqual(json.loads(text)["simon_cabinet"], 1)
        self.tap("Settings only")
        self.assertIn("name = Old hall", downloaded("simon.ini.txt"))
        self.take_back(text.encode())

    def test_the_sample_of_version_1_is_taken_back(self):
        self.take_back(SAMPLE.read_bytes())

    def test_a_real_cabinet_whose_clock_cannot_be_set_says_so(self):
        self.take_back(SAMPLE.read_bytes(), is_real=True)
        self.see("The clock was not set", "Settings can set it later")

    def test_a_config_is_taken_back_as_far_as_it_fits_and_is_undone(self):
        daemon = self.open_settings("[cabinet]\nname = Here\n")
        self.pick("#backup", "cut.json", SAMPLE.read_bytes()[:900])
        self.see("damaged or cut short")
        self.pick("#backup", "simon.ini", "[cabinet]\r\nname = There\r\n[sounds]\r\n"
                  "win = gone.wav\r\n[audio]\r\ndevice = hw:9\r\n".encode("utf-16"))
        self.tap("Take this file back")
        self.see("except for what is listed", "search for “audio device”")
        daemon.wait(name="There")
        self.tap("Undo my last save")
        self.answer("Undo it")
        daemon.wait(name="Here")

    def test_the_first_page_is_short_and_the_rest_is_found_with_help(self):
        def fields():
            return self.js("""return [...document.querySelectorAll("#fields .field")]
                .filter(each => each.offsetParent).map(each => each.querySelector("[id]").id)""")

        def set_control(selector, value, event):
            self.js("""const control = document.querySelector(arguments[0]);
                control.value = arguments[1];
                control.dispatchEvent(new Event(arguments[2], {bubbles: true}))""",
                    f"#fields {selector}", value, event)

        self.open_settings("[cabinet]\ngames = classic, practice, extend, span, code\n"
                           "[code]\nstage1 = 1\n[audio]\ndevice = null\n")
        self.assertIn(len(fields()), range(10, 16))
        self.assertNotRegex(str(fields()), "tickets|coins|button")
        self.assertEqual(self.js("""return [...document.querySelectorAll("#fields .field")]
            .filter(each => /^(From [^.]*[.])?$/.test(each.querySelector("small").textContent))
            .map(each => each.querySelector("[id]").id)"""), [])
        set_control("[aria-label^=Volume]", 35, "input")
        set_control("[aria-label^=Speed]", -900, "input")
        for label, time in ("From", "09:00"), ("Until", "17:30"):
            set_control(f"[aria-label={label}]", time, "change")
        set_control("[type=date]", "2027-12-25", "change")
        self.tap("Add for every year")
        self.tap("3")
        self.look("settings-first")
        self.search("tickets for a win")
        self.assertIn("key-tickets-per_win", fields())
        self.search("zebra")
        self.see("No setting has those words")
        self.tap("Save 5 changes")
        self.see("Undo my last save")
        for line in ("volume = 35%", "note_length = 900ms", "open = 09:00-17:30",
                     "closed_on = Dec 25", "stage1 = 1, 3"):
            self.assertIn(line, self.server.config.read_text())

    def test_each_part_is_tried_under_wiring(self):
        self.open_settings("[controls]\nstrict = none\n")
        self.tap("Wiring")
        self.see("The saved wiring", "Win relay or lock")
        self.look("settings-wiring")
        self.tap("Try each part")
        self.try_the_pads(5, 6)
        self.page.refresh()
        self.press(("Pad 3", 12), ("Pad 4", 13), ("close start", 16), ("show 42", "Yes"))
        self.see("Every part that was tried works")
