"""The console, used as a game master and a player would."""

import os
import shutil
import statistics
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from harness import SOURCE, until
from tools.test_history import recent_days
from web import SECRET, WebCase

QUICK = "[classic]\nsteps = 3\nspeed_up_at = none\nnote_length = 250ms\n"
ROOM = (SOURCE / "docs/examples/escape-room.ini").read_text().replace(
    "enable = GPIO26", "enable = none").replace("pads = 5", "pads = 5\nenabled = no").replace(
    "mixer = 90%", "device = none")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]
# Notes each pad as it lights.
WATCH = """window.shown = [];
    new MutationObserver(changes => changes.forEach(({ target, oldValue }) => {
        if (target.matches(".lit") && !oldValue?.includes("lit"))
            shown.push(Number(target.firstChild.textContent));
    })).observe(pads, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });"""
# Notes what the page shows after each change, and when.
RECORD = """window.drawn = [];
    new MutationObserver(() => drawn.push({
        time: performance.now(), prompt: document.querySelector("#prompt").textContent,
        digits: digits.getAttribute("aria-label").split(" ").at(-1),
        lit: [...pads.querySelectorAll(".lit b")].map(pad => Number(pad.textContent)),
    })).observe(cabinet, { subtree: true, childList: true, attributes: true });"""


class Console(WebCase):
    def setUp(self):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        self.downloads = self.folder()
        options.add_experimental_option("prefs",
                                        {"download.default_directory": str(self.downloads)})
        self.page = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.page.quit)

    def open(self, web, secret=SECRET):
        self.page.get(f"http://127.0.0.1:{web.port}/" + (f"#{secret}" if secret else ""))

    def find(self, selector):
        return self.page.find_element("css selector", selector)

    def see(self, text):
        until(lambda: text in self.find("body").text)

    def click(self, label):
        button = self.page.find_element("xpath", f"//button[normalize-space()='{label}']")
        until(button.is_enabled)
        button.click()

    def look(self, state):
        """It must fit each width. Saves the pictures if they are wanted."""
        for width, scheme in [(360, "light"), (360, "dark"), (1100, "dark"), (1100, "light")]:
            self.page.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                "width": width, "height": 1300 if width < 999 else 760, "deviceScaleFactor": 1,
                "mobile": False})
            self.assertLessEqual(self.page.execute_script("return document.body.scrollWidth"),
                                 width)
            if folder := os.environ.get("SHOTS"):
                self.page.save_screenshot(str(Path(folder, f"{state}-{width}-{scheme}.png")))

    def play(self, press):
        self.click("Start")
        for length in 1, 2, 3:
            self.see(f"0 of {length} answered")
            for pad in self.page.execute_script("return shown")[-length:]:
                press(pad)
        self.see("You won!")

    def test_a_game_is_won_by_clicks_and_by_keys_and_each_press_counts_once(self):
        daemon = self.virtual(QUICK + "sequence = 2, 4, 1")
        (daemon.state / "days.jsonl").write_text(recent_days(40))
        watcher = self.client(daemon, "watch")
        self.open(self.web(daemon))
        self.see("Press Start")
        self.page.execute_script(WATCH)
        self.look("idle")
        self.play(lambda pad: self.find(f"#pads > :nth-child({pad})").click())
        self.look("won")
        self.play(lambda pad: self.find(f"#pads > :nth-child({pad})").send_keys(
            {2: Keys.ENTER, 4: Keys.SPACE, 1: "1"}[pad]))
        for _ in range(2):
            presses = [event["pad"] for event in watcher.events_until("won") if "pad" in event]
            self.assertEqual(presses, [2, 2, 4, 2, 4, 1])
        self.assertEqual(self.find("#chart li:last-child").get_attribute("title")[-3:], ": 2")
        self.click("Download the CSV")
        until(lambda: list(self.downloads.glob("simon-days.csv")))
        self.assertEqual(self.page.get_log("browser"), [])

    def test_case_122_a_mistake_and_a_pressed_pad_are_drawn_long_enough_to_see(self):
        def click(pad, **wanted):
            """Returns the milliseconds for which the page shows `wanted`, up to the next turn."""
            self.page.execute_script("drawn = []")
            self.find(f"#pads > :nth-child({pad})").click()
            until(lambda: self.page.execute_script("""return drawn.at(-1)?.prompt == 'Your turn' &&
                drawn.some(state => state.prompt == 'Watch and listen')"""))
            drawn = self.page.execute_script("return drawn")
            return sum(after["time"] - state["time"] for state, after in zip(drawn, drawn[1:])
                       if "Watch" not in state["prompt"] and wanted.items() <= state.items())
        self.open(self.web(self.virtual("[classic]\nsequence = 2\nlengths = 1, 1, 1, 1, 1, 1")))
        self.see("Press Start")
        self.page.execute_script(RECORD)
        self.click("Start")
        self.see("Your turn")
        mistakes = [click(3, digits="Er", lit=[2]) for _ in range(5)]
        presses = [click(2, lit=[2]) for _ in range(5)]
        # The cabinet shows them for 1000 and 150 ms. A busy machine may shorten some of them.
        self.assertGreater(statistics.median(mistakes), 500, mistakes)
        self.assertGreater(statistics.median(presses), 50, presses)

    def test_a_room_is_unlocked_enabled_hinted_solved_and_reset(self):
        daemon = self.virtual(ROOM)
        (daemon.state / "days.jsonl").write_text(recent_days(40))
        self.open(self.web(daemon), secret=None)
        self.see("This cabinet's secret")
        self.find("#secret").send_keys("wrong", Keys.ENTER)
        self.see("That is not the secret")
        self.look("locked")
        self.find("#secret").clear()
        self.find("#secret").send_keys(SECRET, Keys.ENTER)
        self.see("Disabled")
        self.look("disabled")
        self.click("Enable")
        self.click("Start")
        self.see("Your turn")
        self.see("Key: 3 1 5 2 4 1 3")
        self.click("Hint")
        self.see("Hints: 1")
        self.see("Your turn")
        self.client(daemon, "press 3")
        self.look("playing")
        self.click("Solve")
        self.look("confirm")
        self.click("Cancel")
        self.find("#volume").send_keys(Keys.ARROW_RIGHT)
        daemon.wait(volume=71, won=False)
        self.click("Solve")
        self.click("Yes, solve")
        self.see("Solved · Win output on")
        self.click("Reset")
        self.see("Disabled")
        daemon.wait(win_output=False)

    def test_it_states_nothing_stored_until_the_records_are_loaded(self):
        daemon = self.loading("[cabinet]\ncoins_per_game = 1")
        self.open(self.web(daemon))
        self.see("Win not known yet · Win output off · Credits: not known yet")
        self.assertNotRegex(self.find("body").text, "Enable|Disable|Tickets")
        self.see("The history cannot be read")
        daemon.requests.clear()
        daemon.send("frame", mode="play", records="ready", won=False, credits=0, enabled=True)
        self.see("Not solved · Win output off · Credits: 0")
        self.see("Disable")
        # The page asks for the history again.
        until(lambda: "records" in daemon.requests)

    def test_it_rides_out_a_restart_of_each_program(self):
        daemon = self.virtual("[cabinet]\ngames = classic, extend")
        web = self.web(daemon)
        self.open(web)
        for program, why in [(daemon, "the cabinet is not running"), (web, "it does not answer")]:
            self.see("Live")
            program.stop()
            self.see(f"Lost the cabinet: {why}")
            self.look("lost")
            program.start()
        self.see("Live")
        self.find("#game").send_keys("e")
        self.click("Sleep")
        daemon.wait(game="extend", mode="asleep")
        self.see("Wake")
        self.look("asleep")

    def test_with_no_secret_it_only_watches_and_names_and_faults_stay_text(self):
        pads = "".join(f"[pad {n}]\nbutton = virtual:{n}\n" for n in range(2, 17))
        daemon = self.virtual(f"[cabinet]\npads = 16\n{pads}[pad 1]\nname = <img src=x>\n"
                              "[classic]\nshow_key = yes\n[audio]\ndevice = <b>none</b>")
        self.open(self.web(daemon, ""), secret=None)
        self.see("Fault E3: cannot open <b>none</b>")
        self.see("<img src=x>")
        daemon.ask("start")
        self.see("Your turn")
        self.look("read-only")
        self.assertNotIn("Key:", self.find("body").text)
        self.assertFalse(self.find("#solve").is_enabled() or self.find("#pads button").is_enabled())
