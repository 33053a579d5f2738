"""Two phones use one cabinet at random. Neither may show a stale state, or lose a saved value.

SEED chooses the run, and STEPS its length. SEED=new draws a fresh seed.
"""
import os
import random
import re
import time

from browser.page import PageCase, launch
from harness import until
from web import ADMIN, wave_file

SEED, STEPS = os.environ.get("SEED", "1"), int(os.environ.get("STEPS", "20"))
# Each game waits for its player, so that the state holds still while the pages are compared.
CONFIG = ("[cabinet]\ncoins_per_game = 1\n[classic]\nsequence = 1, 2\nlives = 1\n"
          "speed_up_at = none\nnote_length = 100ms\n[tickets]\nper_round = 1\n")
PARTS = {"play": "#prompt, #detail, #scores", "operate": "#state, #balances, #recent"}
KEYS = ["pad 1 name", "pad 2 name", "cabinet name"]


class TwoPages(PageCase):
    def on(self, page, view):
        self.page = page
        self.tap(view.capitalize(), wait=False)
        until(self.find(f"#{view}").is_displayed, 15)

    def showing(self, page, view):
        self.page = page
        return self.js("return [...document.querySelectorAll(arguments[0])].map(each => "
                       "each.innerText)", f"#connection, {PARTS[view]}")

    def check_pages(self):
        until(lambda: self.cabinet.status()["phase"] in ("idle", "response"), 15)
        view = self.dice.choice(sorted(PARTS))
        self.page = self.fresh
        self.page.get("about:blank")
        self.open(self.server, view, ADMIN)
        for page in self.phones:
            self.on(page, view)
            try:
                until(lambda page=page: self.showing(page, view)[0] == "Live"
                      and self.showing(page, view) == self.showing(self.fresh, view), 15)
            except AssertionError:
                self.assertEqual(self.showing(page, view), self.showing(self.fresh, view))

    def check_file(self):
        fields = {f"{each['section']} {each['key']}": each for each in self.server.form()["fields"]}
        self.assertEqual({key: fields[key]["value"] for key in self.saved}, self.saved)
        kept = [file.read_bytes() for file in self.server.config.parent.glob("*.wav")]
        self.assertCountEqual(kept, self.sounds)

    def play(self):
        for word in self.dice.choice([["coin", "start"], ["tap 1"], ["tap 1", "tap 2"], ["tap 3"]]):
            self.cabinet.ctl(*word.split())

    def tap_or_double_tap(self):
        self.on(self.dice.choice(self.phones), "operate")
        time.sleep(0.45)
        point = self.centre("#coin")
        for _ in range(self.dice.randint(1, 2)):
            self.tap_at(point)

    def save_from_both(self):
        """Both phones type before either saves."""
        typed = [(page, self.dice.choice(KEYS), f"N{self.dice.randrange(10 ** 6)}")
                 for page in self.phones]
        for page, key, value in typed:
            self.on(page, "settings")
            field = f"#key-{key.replace(' ', '-')}"
            until(lambda field=field: self.js("""const field = document.querySelector(arguments[0]);
                if (field?.value != arguments[1])
                    return false;
                field.value = arguments[2];
                return field.dispatchEvent(new Event("input", { bubbles: true }))""",
                                              field, self.saved.get(key, ""), value), 15)
        for number, (page, key, value) in enumerate(typed):
            self.page = page
            self.tap("Save 1 change")
            if number and key == typed[0][1]:
                self.see(f"is now “{self.saved[key]}”")
                self.answer("Replace it")
            until(lambda value=value: re.search(f"= {value}$", self.server.config.read_text(), re.M)
                  and self.find("#save").get_attribute("textContent") == "Save", 15)
            self.saved[key] = value

    def upload(self):
        self.on(self.dice.choice(self.phones), "settings")
        self.sounds.append(wave_file(0.1, 300 + len(self.sounds)))
        file = self.folder() / "Recording 1.wav"
        file.write_bytes(self.sounds[-1])
        until(self.find("#upload").is_displayed, 15)
        self.js("document.querySelector('#sound-result').textContent = ''")
        self.find("#upload").send_keys(str(file))
        self.see("Added Recording 1")

    def play_while_hidden(self):
        self.page = self.dice.choice(self.phones)
        hide = """Object.defineProperty(document, "hidden", { value: arguments[0],
            configurable: true }); document.dispatchEvent(new Event("visibilitychange"))"""
        self.js(hide, True)
        self.play()
        self.js(hide, False)

    def play_on_a_bad_network(self):
        trouble, value = self.dice.choice([("hold", 0.8), ("cut", True)])
        setattr(self.network, trouble, value)
        self.play()
        time.sleep(self.dice.uniform(0.2, 1.5))
        setattr(self.network, trouble, 0)

    def restart(self):
        program = self.dice.choice([self.cabinet, self.server])
        program.stop()
        program.start()
        self.cabinet.wait(records="ready")

    def test_both_show_what_a_new_page_shows_and_nothing_saved_is_lost(self):
        seed = random.randrange(10 ** 6) if SEED == "new" else int(SEED)
        self.dice, self.saved, self.sounds = random.Random(seed), {}, []
        self.server = self.scratch(CONFIG)
        self.cabinet, self.network = self.server.daemon, self.proxy(self.server)
        self.phones, self.fresh = [launch(), launch()], self.page
        for self.page in self.phones:
            self.addCleanup(self.page.quit)
            self.cdp("Emulation.setTouchEmulationEnabled", enabled=True)
            self.page.get(f"http://127.0.0.1:{self.network.port}/#{ADMIN}")
        actions = [self.play, self.play, self.play, self.tap_or_double_tap, self.save_from_both,
                   self.upload, self.play_while_hidden, self.play_on_a_bad_network, self.restart]
        for step in range(STEPS):
            action = self.dice.choice(actions)
            try:
                action()
                self.check_pages()
                self.check_file()
            except AssertionError as error:
                self.fail(f"SEED={seed}, step {step}, {action.__name__}: {error}")
            finally:
                self.page = self.fresh
