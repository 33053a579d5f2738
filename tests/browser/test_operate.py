"""The Operate view, as a game master and an arcade's staff use it."""

import time
import urllib.request

from browser.page import DOUBLE_TAP, PageCase, example
from harness import until
from web import SECRET

QUICK = "speed_up_at = none\nnote_length = 100ms\n"
ROOM = example("escape-room").replace("enable = GPIO26", "enable = none").replace(
    "pads = 5", "pads = 5\nenabled = no\nname = The Vault").replace(
    "[classic]\n", "[classic]\n" + QUICK)
ARCADE = example("arcade").replace("[cabinet]", "[cabinet]\nname = Corner Bar")
CODE = "[cabinet]\ngames = code\n[code]\nstage1 = 3, 1, 4, 2\nshow_key = yes\n"


class Operate(PageCase):
    def test_a_room_is_enabled_hinted_skipped_solved_and_reset(self):
        daemon = self.start(ROOM, settings=f"secret = {SECRET}\nlinks = yes")
        self.see("The Vault", "Disabled")
        self.look("room-disabled")
        self.tap("Enable")
        self.see("Armed")
        self.tap("Hint")
        self.see("Stage 1 of 3 Next: pad 3")
        self.tap("Skip")
        self.see("Stage 2 of 3", "0 of 5 answered")
        daemon.ask("tap 3")
        self.see("Next: pad 1")
        self.look("room-playing")
        self.tap("Solve")
        self.look("question")
        self.answer("Yes, solve")
        self.see("Solved The last game took 0:", "Win output on")
        self.look("room-solved")
        self.tap("Reset")
        self.see("Disabled")
        daemon.wait(win_output=False)

    def test_a_game_master_sees_the_code_what_was_pressed_and_that_it_was_wrong(self):
        daemon = self.start(CODE, "operate")
        self.see("3 1 4 2")
        for pad in 2, 2, 1:
            daemon.ask(f"tap {pad}")
        self.see("Pressed 2, 2, 1: wrong", "Playing for 0:")
        self.assertEqual(self.page.find_elements("css selector", "#key .done"), [])
        daemon.ask("tap 1")
        self.see("Pressed 2, 2, 1, 1: wrong", "The last try was wrong")

    def test_a_skip_that_was_meant_for_an_earlier_stage_is_refused(self):
        daemon = self.virtual(ROOM)
        proxy = self.proxy(self.web(daemon))
        daemon.ask("enable")
        daemon.ask("start")
        self.open(proxy)
        self.see("Stage 1 of 3")
        self.js("""const fetch = window.fetch;
            window.fetch = (path, options) => options.method == "POST"
                ? new Promise(() => window.held = options.body) : fetch(path, options)""")
        self.tap("Skip")
        held = until(lambda: self.js("return window.held")).split(" ", 2)[2]
        daemon.ask("skip")
        daemon.wait(round=2)
        self.assertEqual(daemon.ctl(held).returncode, 1)
        self.assertEqual(daemon.ctl(held.replace("round=1", "round=2")).returncode, 0)
        proxy.bunch = 1.7
        self.see("Delayed")

    def test_a_double_tap_gives_one_credit_and_a_question_outlasts_a_hidden_page(self):
        daemon = self.start(ARCADE)
        point = self.centre("#coin")
        self.js("""for (const detail of [1, 2]) coin.dispatchEvent(new MouseEvent("click",
            { bubbles: true, detail, clientX: arguments[0].x, clientY: arguments[0].y }))""", point)
        self.see("Credits given: 1")
        self.tap("Collect")
        self.js("document.dispatchEvent(new Event('visibilitychange'))")
        self.answer("Yes, collect")
        self.see("Collection.")
        self.assertEqual(daemon.status()["credits"], 1)

    def test_an_arcade_gives_corrects_and_collects(self):
        daemon = self.start(ARCADE)
        self.see("Waiting for a coin", "Credits 0 2 credits a game")
        self.assertNotRegex(self.text(), "Solve|Hint|Skip")
        self.tap("Give a credit")
        self.see("Credits 1", "Credits given: 1")
        for field, number in ("#credits", 6), ("#tickets", 12):
            until(lambda: not self.find("#shield").is_displayed())
            self.find(field).send_keys(f"{number}\n")
            self.answer("Yes, set")
        daemon.wait(credits=6, tickets_owed=12)
        self.see("Tickets 12 owed", "Fault E7")
        self.tap("Collect")
        self.answer("Yes, collect")
        self.see("Collection. Coins in the period: 0")
        self.look("arcade")
        watcher = self.client(daemon, "watch")
        self.tap("Try the dispenser again")
        self.assertEqual(watcher.events_until("fault")[-1]["faults"], [])
        self.tap("Reports")
        self.see("Collection periods", "still open")
        self.assertEqual(len(self.page.find_elements("css selector", "#periods tbody tr")), 2)
        self.look("reports-arcade")

    def test_each_link_is_ready_to_copy(self):
        daemon = self.virtual(ROOM)
        web = self.web(daemon)
        web.stop()
        web.settings = "secret = why?/100% ü\nlinks = yes"
        self.open(web.start(), secret="why%3F%2F100%25%20%C3%BC")
        self.see("Each link holds the secret")
        self.assertEqual(self.js("return document.querySelector('#link-list').innerHTML"), "")
        self.tap("Show the links")
        self.tap("Copy")
        self.see("Copied.")
        link = self.js("return String(getSelection())")
        self.assertEqual(link, f"http://127.0.0.1:{web.port}/link/why%3F%2F100%25%20%C3%BC/start")
        link = self.find("#link-solve").get_attribute("value")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link) as response:
            self.assertEqual(response.read(), b"ok")
        self.see("Solved Win output on")

    def test_it_asks_first_and_nothing_falls_through_or_outlives_its_subject(self):
        daemon = self.start(ROOM.replace("enabled = no", ""))
        daemon.ask("start")
        self.see("0 of 3 answered")
        watcher = self.client(daemon, "watch")
        for label in "Reset", "Sleep", "Disable":
            self.tap(label)
            self.see("End the game that is being played?")
            self.answer("Cancel")
        self.tap("Play")
        self.tap("Restart")
        self.see("End the game that is being played?")
        time.sleep(DOUBLE_TAP)
        # The pads lie under the question.
        # The page's timers are slowed down, since a busy machine cannot tap as fast as a finger.
        self.js("const wait = setTimeout; window.setTimeout = (call, ms) => wait(call, 5 * ms)")
        cancel = self.centre("#cancel")
        self.tap_at(cancel)
        self.tap_at(cancel)
        self.tap("Operate")
        self.tap("Solve")
        self.see("Solve the puzzle?")
        daemon.ask("reset")
        until(lambda: "Solve the puzzle?" not in self.text())
        self.assertEqual([event["event"] for event in watcher.events_until("reset")], ["reset"])

    def test_volume_can_be_dragged_during_a_playback(self):
        daemon = self.start("[classic]\nlengths = 40\n" + QUICK, "operate")
        daemon.ask("start")
        middle = self.centre("#volume")
        self.touch("Start", middle)
        for step in range(1, 6):
            self.touch("Move", {**middle, "x": middle["x"] - 12 * step})
            time.sleep(0.15)
        self.touch("End")
        volume = until(lambda: (now := daemon.status()["volume"]) < 30 and now)
        self.see(f"{volume}%")

    def test_the_key_shows_what_to_press_and_which_step_is_next(self):
        daemon = self.start("[classic]\nsequence = 1, 2, 4, 3\nlengths = 3, 4\nanswer = reverse\n"
                            "show_key = yes\n" + QUICK, "operate")
        daemon.ask("start")
        self.see("0 of 3 answered", "Next: pad 4", " 4 2 1 ")
        daemon.ask("tap 4")
        self.see("Next: pad 2")
        self.assertEqual(self.find("#key [aria-current=step]").text, "2")

    def test_each_obstacle_has_its_way_out_and_nothing_stale_is_stated(self):
        daemon = self.start(ROOM)
        self.tap("Sleep")
        self.see("dark until it is enabled", "The cabinet is asleep")
        self.tap("Enable")
        self.see("Asleep")
        self.tap("Wake")
        self.see("Armed")
        daemon.ask("start")
        self.see("Stage 1 of 3", "0 of 3 answered")
        daemon.stop()
        daemon.start()
        self.see("Armed")
        self.assertNotIn("lost", self.text())
        daemon.ask("solve")
        self.see("Win output on")
        daemon.stop()
        self.see("Not connected The cabinet is not running.")
        self.assertNotRegex(self.text(), "Win output|Solved")
        self.look("lost")

    def test_with_no_secret_it_only_watches_and_names_and_faults_stay_text(self):
        daemon = self.virtual("[cabinet]\nname = <i>Hall</i>\n[pad 1]\nname = <img src=x>\n"
                              "[classic]\nshow_key = yes\n[audio]\ndevice = <b>none</b>")
        self.open(self.web(daemon, ""), secret="a-secret-that-it-once-had")
        daemon.ask("start")
        self.see("<i>Hall</i>", "<img src=x>", "Your turn")
        self.assertNotIn("Restart", self.text())
        self.tap("Operate")
        self.see("Fault E3: cannot open <b>none</b>", "This console only watches")
        self.assertNotRegex(self.text(), "Next:|Sleep|Sign out")
        self.look("read-only")
