"""simonctl play, as a person sees it in tmux."""

import json
import os
import re
import shlex
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

from harness import SHORT_GAME, SIMONCTL, SIMOND, SOURCE, TIMEOUT, Case, run, until

GAMES = run(SIMONCTL, "--help").stdout.split("\nGames: ")[1].splitlines()[0].split()
# A mock simond that is loading for three statuses, and refuses any other command with its mode.
LOADING_SIMOND = """#!/usr/bin/env python3
import json, socket, sys
server = socket.create_server(sys.argv[sys.argv.index("--socket") + 1], family=socket.AF_UNIX)
client, statuses = server.accept()[0], 0
for line in client.makefile():
    line = line.split(" ", 2)[2] if line.startswith("by ") else line
    statuses += line.strip() == "status"
    mode = "play" if statuses > 3 else "loading"
    reply = {"ok": line.strip() == "status", "mode": mode, "message": f"{line.strip()} in {mode}"}
    client.sendall(json.dumps(reply).encode() + b"\\n")
"""


class Terminal(Case):
    def setUp(self):
        self.home = self.folder()

    def tmux(self, *words):
        return run("tmux", "-u", "-f", "/dev/null", "-S", self.home / "tmux", *words).stdout

    def open(self, *words, environment=""):
        command = (f"before=$(stty -g); LC_ALL=C.UTF-8 TERM=tmux-256color TMPDIR={self.home} "
                   f"{environment} {shlex.join([SIMONCTL, *map(str, words)])}; echo exit $?; "
                   '[ "$before" = "$(stty -g)" ] && echo restored; sleep 100')
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", command)
        self.addCleanup(self.tmux, "kill-server")
        self.addCleanup(self.quit)

    def quit(self):
        """A hang-up in the middle of LeakSanitizer's check can leave it spinning for ever."""
        self.type("q")
        until(lambda: "exit " in (screen := self.screen()) or not screen)

    def play(self, config=None, *flags, environment=""):
        if config is not None:
            (self.home / "simon.ini").write_text(config + "\n[audio]\ndevice = none\n")
            flags = (*flags, "--config", self.home / "simon.ini")
        self.open("play", *flags, environment=environment)
        self.see("Press Start")

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def see(self, *texts):
        """Returns a screen that has all the texts or patterns. It may be caught half drawn."""
        def whole():
            screen = self.screen()
            return all(text in screen if isinstance(text, str) else text.search(screen)
                       for text in texts) and screen
        try:
            return until(whole, step=0.05)
        except AssertionError:
            self.fail(f"not all of {texts} in\n{self.screen()}")

    def type(self, text):
        self.tmux("send-keys", "-l", text)

    def click(self, text):
        row, line = next(item for item in enumerate(self.screen().splitlines(), 1)
                         if text in item[1])
        place = f"\033[<0;{line.index(text) + 1};{row}"
        self.type(f"{place}M{place}m")

    def test_keys_and_mouse_win_a_game_and_quitting_tidies_up(self):
        self.play("[classic]\nsequence = 3, 2\n")
        for text in ["Circle", "Triangle", "Square", "Star", "[s] Start", "[q] Quit"]:
            self.see(text)
        self.assertIn("[38;5;", self.screen("-e"))
        self.click("[s] Start")
        self.see("Your turn")
        self.type("\033[1;5A3")
        self.see("Round      2 of 2")
        self.see("Your turn")
        self.click("Square")
        self.see("Progress   1 of 2")
        self.click("Triangle")
        self.see("You won!")
        self.type("q")
        self.see("exit 0\nrestored")
        self.assertEqual(list(self.home.glob("simon-*")), [])

    def test_with_no_config_it_explains_the_game_and_offers_easy_and_hard(self):
        self.play()
        self.see("Watch the pads, then")
        self.click("[v] Preset")
        self.see("Preset     easy")
        self.type("s")
        self.see("Round      1 of 8")
        self.type("v")
        self.see("Next game  hard")

    def test_it_survives_a_resize_and_honours_no_color(self):
        self.play("", environment="NO_COLOR=1")
        self.assertNotRegex(self.screen("-e"), r"\[(\d+;)*[34][0-8][;m]")
        self.tmux("resize-window", "-x", "30", "-y", "8")
        self.see("Too small")
        self.tmux("resize-window", "-x", "120", "-y", "40")
        self.assertIn("[q] Quit", self.see("Triangle", "[q] Quit").splitlines()[39])

    def test_the_practice_panel_shows_its_key_and_losing_focus_interrupts(self):
        self.play("[cabinet]\ngames = practice\n[practice]\nsequence = 3, 1\nshow_key = yes\n"
                  "note_length = 1500ms\n")
        self.type("s")
        self.see("Lit        3 Square")
        self.see("Your turn", re.compile(r"Practice key:\n.* 3 1\n"), "\n  [p] Replay\n")
        self.type("3")
        self.see("Score      1", "[n] Next")
        self.type("\033[O")
        self.see("Interrupted")

    def test_grid_needs_no_config_and_takes_keys_and_clicks(self):
        self.play(None, "--game", "grid")
        self.type("s")
        self.see("Level      3", "Your turn")
        self.type("f")
        self.click("Moon")
        self.see("Progress   2 of 3")

    def test_the_panel_outlives_a_restart_of_the_daemon(self):
        daemon = self.virtual()
        self.open("--socket", daemon.path, "panel")
        self.see("Press Start")
        daemon.stop()
        self.see("Waiting for the cabinet")
        daemon.start()
        self.see("Press Start")
        self.type("s")
        daemon.wait(round=1)

    def test_sixteen_pads_fit_60x20_and_a_cut_name_is_marked(self):
        pads = "".join(f"[pad {n}]\nbutton = x:{n}\n" for n in range(2, 17))
        daemon = self.virtual("[cabinet]\npads = 16\ncoins_per_game = 1\n"
                              f"games = classic, practice\n[pad 1]\nname = Hippopotamus\n{pads}")
        daemon.ask("coin")
        self.open("--socket", daemon.path, "panel")
        self.see("[q] Quit")
        self.tmux("resize-window", "-x", "60", "-y", "20")
        screen = self.see("Hippo\u2026", "10 [", "16 [", "[s] Start", "[i] Coin", "[q] Quit")
        self.assertEqual(len(re.findall(r"1\d \[\w\]", screen)), 7)

    def test_the_panel_states_nothing_stored_while_the_records_load(self):
        with self.virtual("[cabinet]\ncoins_per_game = 1\n").connect() as client:
            frame = client.ask("frames")
        unknown = dict.fromkeys(["won", "latched", "credits", "tickets_owed", "enabled"])
        server = self.enterContext(socket.create_server(str(self.home / "mock"),
                                                        family=socket.AF_UNIX))
        server.settimeout(TIMEOUT)
        self.open("--socket", self.home / "mock", "panel")
        panel = self.enterContext(server.accept()[0])
        panel.sendall(json.dumps({**frame, **unknown, "mode": "loading"}).encode() + b"\n")
        screen = self.see("Pads: keys", "Credits    not known yet")
        self.assertNotRegex(screen, "Enable|Disable|Tickets")
        panel.sendall(json.dumps({**frame, "credits": 0, "enabled": True}).encode() + b"\n")
        self.see("Credits    0, 1 a game")
        self.assertNotRegex(self.screen(), "Disable|Solve|Phase")
        self.type("?")
        self.see("[x] Disable")

    def test_the_last_score_and_the_letters_of_service_mode_are_explained(self):
        daemon = self.virtual(SHORT_GAME + "[tickets]\nper_win = 3\n[cabinet]\ncoins_per_game = 1")
        self.open("--socket", daemon.path, "panel")
        self.assertNotIn("Last score", self.see("Insert a coin"))
        self.type("is")
        self.see("Your turn")
        self.type("1")
        self.see("Last score 1", re.compile(r"(?s)3 won \(tE\).*Best \(HI\)  1"))
        self.assertIn("classic, games by score: 1 scored 1\n", daemon.ctl("stats").stdout)
        for request in ["service on", *["start"] * 6]:
            daemon.ask(request)
        self.see("the next page", "Cr: credits")

    def test_elimination_shows_who_is_still_in(self):
        self.play("[cabinet]\ngames = elimination\npads = 2\n[elimination]\ntimeout = 100ms\n")
        self.type("s")
        self.see("Watch and listen", re.compile(r"Players:?\s+.* 1 2\s"))
        self.see("The lit pad is out")
        self.see("Game over")


class Demo(Case):
    def test_with_no_terminal_it_plays_five_steps_by_itself(self):
        result = run(SIMONCTL, "play", input="", env={**os.environ, "TMPDIR": self.folder()})
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stdout, r"\[05\] round 5:( \d \w+,?){5}\nYou won!")

    def test_it_wins_every_game(self):
        with ThreadPoolExecutor() as pool:
            results = pool.map(lambda game: run(SIMONCTL, "play", "--demo", "--game", game), GAMES)
        for result in results:
            self.assertRegex(result.stdout, r"( \d+ \w+,?){4}\n(.* adds .*\n)?You won!")

    def test_every_game_is_completed_checked_chosen_and_counted(self):
        completed = run("bash", "-c", '. "$1"; COMP_WORDS=("$2" game ""); COMP_CWORD=2; '
                        '_simon_cabinet "$2"; echo "${COMPREPLY[@]}"',
                        "-", SOURCE / "tools/simonctl/simonctl.bash", SIMONCTL)
        self.assertEqual(completed.stdout.split(), GAMES)
        daemon = self.virtual(f"[cabinet]\ngames = {', '.join(GAMES)}\n[grid]\nlast_level = 4\n"
                              "[code]\nstage1 = 1, 2")
        checked = run(SIMOND, "--check", "--virtual", "--config", daemon.config).stdout
        for game in GAMES:
            self.assertIn(f"[{game}]", checked)
            self.assertEqual(daemon.ctl("game", game).returncode, 0)
            self.assert_has(daemon.status(), game=game)
            self.assertIn(game, daemon.ctl("stats").stdout)

    def test_it_sends_no_command_until_the_records_are_loaded(self):
        folder = self.folder()
        (folder / "simond").write_text(LOADING_SIMOND)
        (folder / "simond").chmod(0o755)
        result = run(shutil.copy(SIMONCTL, folder), "play", "--demo", "--game", "grid")
        self.assertIn("game grid in play", result.stderr)

    def test_a_bad_config_is_explained(self):
        config = self.folder() / "bad.ini"
        config.write_text("[classic]\nsteps = 0\n")
        result = run(SIMONCTL, "play", "--config", config)
        self.assertEqual(result.returncode, 78)
        self.assertIn("bad.ini:2:", result.stderr)
