"""The Play view, as a player uses it."""

import itertools
import json
import statistics
import time

from browser.page import PHONE, RECORD, SIDEWAYS, PageCase, example
from harness import until

QUICK = "[classic]\nspeed_up_at = none\nnote_length = 100ms\n"
SIXTEEN = "[cabinet]\npads = 16\n" + "".join(
    f"[pad {n}]\nbutton = virtual:{n}\n" for n in range(1, 17))
# Notes the pitch of each note that the page starts.
LISTEN = """window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () {
        notes.push([this.frequency.value, this.context.state]);
        start.call(this);
    };"""


class Play(PageCase):
    def turn(self, config):
        """Starts a game, and waits for the player's turn."""
        daemon = self.start(config, "play")
        self.js(RECORD)
        self.tap("Start")
        self.see("0 of ")
        return daemon

    def runs(self, field):
        """Returns each value that the page has shown in turn, with its milliseconds."""
        firsts = [next(states) for _, states in
                  itertools.groupby(self.js("return drawn"), lambda state: state[field])]
        return [(state[field], after["time"] - state["time"])
                for state, after in zip(firsts, firsts[1:])]

    def test_a_game_is_explained_heard_won_and_its_score_stays(self):
        self.before_load(LISTEN)
        daemon = self.start("[cabinet]\nname = Hall 2\n[controls]\nstrict = none\n"
                            + QUICK + "steps = 2\nsequence = 2, 4")
        self.see("Hall 2", "Press Start", "then repeat the series")
        self.assertNotRegex(self.text(), "Strict|Classic|Solve")
        daemon.wait(mode="play")
        self.look("play-idle")
        self.tap("Start")
        for pads in [2], [2, 4]:
            self.see(f"0 of {len(pads)} answered")
            for pad in pads:
                self.tap_at(self.pad(pad))
        self.see("You won! Score: 2. A new best score! Press Start to play again.")
        daemon.wait(phase="idle")
        self.look("play-won")
        self.see("You won! Score: 2.")
        self.assertIn([daemon.status()["setup"]["pitches"][3], "running"], self.js("return notes"))
        self.tap("Sound on")
        self.js("notes = []")
        self.tap("Start")
        self.see("Your turn")
        self.assertEqual(self.js("return notes"), [])

    def test_a_mistake_and_a_pressed_pad_are_drawn_long_enough_to_see(self):
        def tap(pad):
            """Returns the milliseconds for which the page then lights pad 2."""
            self.js("drawn = []")
            self.tap_at(self.pad(pad))
            until(lambda: any("Watch" in prompt for prompt, _ in self.runs("prompt")))
            # The finger lights the pad too, and may be lifted before the cabinet's light comes.
            self.js("drawn.length = drawn.findIndex(each => each.prompt.includes('Watch')) + 1")
            return max(length for lit, length in self.runs("lit") if lit == [2])
        self.turn(QUICK + "sequence = 2\nlengths = 1, 1, 1, 1")
        # The cabinet shows them for 1000 and 150 ms. A busy machine may shorten some of them.
        self.assertGreater(tap(3), 500)
        self.assertIn("Er", dict(self.runs("digits")))
        self.assertGreater(statistics.median(tap(2) for _ in range(3)), 50)

    def test_bunched_frames_are_drawn_at_their_own_spacing(self):
        daemon = self.virtual("[classic]\nsequence = 1, 1, 2, 2, 3, 3, 4, 4\nlengths = 8\n"
                              "speed_up_at = none\nnote_length = 200ms")
        daemon.wait(mode="play")
        proxy = self.proxy(self.web(daemon))
        self.open(proxy)
        self.see("Live")
        self.js(RECORD)
        proxy.bunch = 0.3
        self.tap("Start")
        self.see("Your turn")
        runs = self.runs("lit")[1:]
        self.assertEqual([lit for lit, _ in runs if lit], [[1], [1], [2], [2], [3], [3], [4], [4]])
        self.assertGreater(min(length for lit, length in runs if lit), 150, runs)
        self.assertGreater(min(length for _, length in runs), 20, runs)

    def test_each_touch_counts_once_when_it_lands_and_is_lit_while_held(self):
        daemon = self.turn(QUICK + "sequence = 1, 2, 3, 4, 1\nlengths = 5")
        resting = {"id": 0, "x": 3, "y": 300}
        first, second, third = ({"id": pad, **self.pad(pad)} for pad in (1, 2, 3))
        self.touch("Start", resting)
        self.touch("Start", resting, first)
        daemon.wait(progress=1)
        self.touch("Start", resting, first, second)
        daemon.wait(progress=2)
        time.sleep(0.4)
        self.assertEqual(self.lit(), [1, 2])
        self.touch("End")
        until(lambda: not self.lit())
        self.touch("Start", third)
        self.touch("Move", {**third, **self.pad(4)})
        self.touch("End")
        self.tap_at(self.pad(4))
        self.see("4 of 5 answered")
        self.assert_has(daemon.status(), progress=4, failed=False)

    def test_a_lit_pad_is_plain_in_any_colours_and_is_named(self):
        def brightness(pad):
            """Draws the middle of the pad's left edge from a screenshot, and reads it."""
            return self.page.execute_async_script("""const [picture, done] = arguments;
                const image = Object.assign(new Image, { src: `data:image/png;base64,${picture}` });
                const canvas = document.createElement("canvas").getContext("2d");
                image.decode().then(() => {
                    canvas.drawImage(image, -8, -image.height / 2 | 0);
                    const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
                    done(0.3 * red + 0.6 * green + 0.1 * blue);
                })""", self.find(f"#pads > :nth-child({pad})").screenshot_as_base64)
        self.turn(SIXTEEN + "[cabinet]\ngames = grid\n[grid]\nblink = 100ms")
        # A pad that the idle show has just lit may be held lit by the flash limit, beside the next.
        spoken = [pad for text, _ in self.runs("spoken") if text for pad in text.split(", ")]
        self.assertEqual(len(set(spoken)), 3)
        self.assertRegex(spoken[0], r"^Pad \d+")
        self.touch("Start", self.pad(6))
        for forced in "active", "none":
            self.media(forced=forced)
            self.assertGreater(abs(brightness(6) - brightness(7)), 40, forced)
        self.look("play-grid")
        self.touch("End")

    def test_keys_go_by_position_are_shown_and_never_act_from_a_field(self):
        daemon = self.turn(SIXTEEN + "[cabinet]\ngames = classic, extend\n" + QUICK
                           + "sequence = 1, 10, 16, 2, 3\nlengths = 5")
        watcher = self.client(daemon, "watch")
        self.key("Space", " ")
        self.js("game.focus()")
        self.key("Digit5", "5")
        self.js("pads.focus()")
        self.assertEqual(self.find("#pads > :last-child kbd").text, "O")
        for code, key in ("Digit1", "&"), ("Digit0", "à"), ("KeyO", "o"):
            self.key(code, key)
        self.js("pads.children[1].focus()")
        self.key("Space", " ")
        self.see("4 of 5 answered")
        self.tap("Operate")
        self.find("#volume").send_keys("3")
        daemon.ask("interrupt")
        self.assertEqual([event.get("pad") for event in watcher.events_until("interrupted")
                          if event["event"] in ("press", "started")], [1, 10, 16, 2])

    def test_pads_and_prompt_stay_in_view_and_still_and_so_does_a_fault(self):
        daemon = self.start(QUICK + "sequence = 2, 1\nsteps = 2\nlives = 2\nstrict = yes\n"
                            "[audio]\ndevice = missing", "play")
        for size in SIDEWAYS, PHONE:
            self.resize(size)
            self.js(RECORD)
            daemon.ask("start")
            self.see("Your turn")
            self.tap_at(self.pad(3))
            self.see("Strict is on, so you start again with a new series.")
            self.assertEqual(len({state["top"] for state in self.js("return drawn")}), 1)
            self.assertTrue(self.js("""return ["#pads", "#prompt", "#detail", "#start"]
                .every(id => {
                    const box = document.querySelector(id).getBoundingClientRect();
                    return box.top > 0 && box.bottom <= innerHeight && box.right <= innerWidth;
                })"""))
        self.tap("Fault E3")
        self.see("Fault E3: cannot open missing", "Check the plug of the sound card")
        self.resize(SIDEWAYS)
        self.centre("#sign-out")
        self.assertTrue(self.js("return document.querySelector('main').scrollTop > 0 &&"
                                "trouble.getBoundingClientRect().top >= 0"))

    def test_each_mistake_and_ending_is_said_with_what_to_do_next(self):
        daemon = self.start("[cabinet]\ngames = classic, practice, elimination\n[classic]\n"
                            "timeout = 1s\nlives = 2\n[practice]\nsequence = 1, 1, 1, 1, 1\n")
        self.tap("Start")
        self.see("Watch and listen")
        self.tap_at(self.pad(1))
        self.see("Wait for your turn", "Too slow 1 life left. Try again.")
        self.choose("#game", "practice")
        self.answer("Leave it")
        self.see("at your own pace")
        self.tap("Start")
        self.see("Your turn")
        self.tap_at(self.pad(2))
        self.see("Game over That was not the right answer. Score: 0. Press Start to play again.")
        self.tap("Start")
        self.see("Watch and listen")
        daemon.ask("interrupt")
        self.see("The game was interrupted")

    def test_a_pad_that_is_out_looks_it_and_the_winner_is_named(self):
        daemon = self.start("[cabinet]\npads = 3\ngames = elimination")
        self.js(RECORD)
        self.tap("Start")
        for _ in range(2):
            self.see("Your turn")
            asked = [lit for lit, _ in self.runs("lit") if lit][-1]
            out = max(set(daemon.status()["players"]) - set(asked))
            self.tap_at(self.pad(out))
            self.see("is out It was pressed out of turn.")
            self.assertIn("out", self.find(f"#pads > :nth-child({out})").get_attribute("class"))
            self.tap_at(self.pad(out))
            self.see("Wait for the next game")
        self.see(f"Pad {asked[0]} (", ") wins!")

    def test_the_question_before_a_game_is_ended_says_what_becomes_of_its_progress(self):
        daemon = self.virtual("[cabinet]\ngames = grid, classic\n[grid]\nfirst_level = 1\n"
                              "last_level = 4\nblink = 10ms\n" + QUICK + "resume = yes")
        self.open(self.web(daemon), "play")
        frames = self.client(daemon, "frames")
        daemon.ask("start")
        frame = next(each for each in iter(frames.read, None)
                     if each["phase"] == "playback" and each.get("tone"))
        daemon.wait(phase="response")
        daemon.ask(f"tap {[pad['lit'] for pad in frame['pads']].index(True) + 1}")
        self.assert_has(daemon.ask("start"), round=2)
        self.tap("Restart")
        self.see("Its progress will be lost.")
        self.answer("Restart")
        daemon.wait(round=1, completed=0, phase="response")

        for command in "interrupt", "game classic", "start", "skip":
            daemon.ask(command)
        self.tap("Operate")
        self.tap("Disable")
        self.see("It will resume at this stage")
        self.answer("Yes, disable")
        daemon.wait(resume_round=2)

    def test_a_span_player_is_shown_where_they_stand(self):
        daemon = self.virtual(example("span") + "\n[span]\ntries = 1")
        daemon.wait(records="ready")
        backup = json.loads(daemon.ctl("backup").stdout)
        backup["records"]["games"]["span"] = {"plays": 100, "scores": [4, 0, 6, 10, 25, 30, 18, 7]}
        (file := self.folder() / "backup.json").write_text(json.dumps(backup))
        daemon.ctl("restore", file).check_returncode()
        self.open(self.web(daemon), "play")
        self.see("Live")
        self.js(RECORD)
        self.tap("Start")
        self.see("0 of 2 answered")
        for pad in [lit[0] for lit, _ in self.runs("lit") if lit][-2:]:
            self.tap_at(self.pad(pad))
        self.see("0 of 3 answered")
        for _ in range(3):
            self.tap_at(self.pad(1))
        self.see("Your span: 2 · longer than in 4% of earlier games")
        self.look("play-span")
