"""The screen for the public, as a visitor sees it."""

import json
import os
import time

from browser.page import PageCase
from daemon.test_hours import LONDON, clock_at
from harness import SHORT_GAME, SOURCE, until
from web import SECRET

SCREENS = {"tablet": (1024, 768), "upright": (768, 1024), "television": (1920, 1080),
           "poster": (1080, 1920)}
BOTH = f"secret = {SECRET}\nshow = yes\n[show]\nlanguages = fr, en\ntitle = Jeu de mémoire"
QUICK = ("[classic]\nsteps = 2\nlives = 3\nnote_length = 100ms\n[practice]\nsteps = 1\n"
         "[grid]\nfirst_level = 2\nlast_level = 2\nwins_per_level = 1\nblink = 70ms\n"
         "[extend]\nsteps = 2\ntimeout = off\n[elimination]\nsteps = 1\ntimeout = off\n"
         "[span]\nlast_length = 2\n[code]\nstage1 = 1, 2\n")
SPILLS = """return [...document.querySelectorAll("section")].filter(section => {
    const box = section.getBoundingClientRect();
    return box.bottom > innerHeight || [...section.children].some(child => {
        const own = child.getBoundingClientRect();
        return own.top < box.top || own.bottom > box.bottom || own.right > box.right;
    });
}).map(section => section.id)"""


def with_top_ten(daemon):
    """Gives a cabinet that has not started a full list of best games."""
    records = json.loads((SOURCE / "tests/released/1.3.0/stored/records.json").read_text())
    places = [[19 - place, place % 3, 200 - 11 * place, 0] for place in range(10)]
    records.update(scoreboards={"classic": {"normal": {"ever": [0, *places]}}}, latched=False,
                   scoreboards_brought={}, preset=0, credits=0, won=0, woken_at=0)
    records["games"]["span"]["scores"] = [0, 0, 1, 3, 9, 21, 30, 14, 5, 1]
    daemon.state.mkdir()
    for name in "records.json", "records.json.copy":
        (daemon.state / name).write_text(json.dumps(records))
    return daemon


class Show(PageCase):
    def begin(self, config, settings=BOTH, **options):
        daemon = self.daemon(config + "\n[audio]\ndevice = none", "--virtual")
        with_top_ten(daemon).start(**options).wait(records="ready")
        self.server = self.web(daemon, settings)
        self.resize(SCREENS["tablet"])
        self.page.get(f"http://127.0.0.1:{self.server.port}/show")
        return daemon

    def look(self, state):
        for name, size in SCREENS.items():
            self.resize(size)
            self.page.execute_async_script("requestAnimationFrame(arguments[0])")
            if os.environ.get("SHOTS"):
                self.page.save_screenshot(f"{os.environ['SHOTS']}/show-{state}-{name}.png")
            self.assertEqual(self.js(SPILLS), [], f"{state}, {name}")
        self.resize(SCREENS["tablet"])
        self.check_with_axe(state)

    def watch(self, frames):
        """Returns the pads that the cabinet shows, up to the player's turn."""
        pads, lit = [], set()
        for frame in iter(frames.read, None):
            now = {pad + 1 for pad, lamp in enumerate(frame.get("pads", [])) if lamp["lit"]}
            if frame["event"] == "frame" and frame["phase"] == "playback":
                pads, lit = pads + list(now - lit), now
            if frame["event"] == "turn":
                # Grid blinks each pad twice. The first lamps may be those of an earlier press.
                if frame["game"] == "grid":
                    pads = [pad for at, pad in enumerate(pads) if pad not in pads[at + 1:]]
                return pads[-frame["length"]:]

    def test_each_game_is_followed_from_the_invitation_to_its_result(self):
        games = {"classic": "Regardez les boutons", "practice": "à votre rythme",
                 "grid": "clignotent", "extend": "ajoutez une étape", "span": "Quelle longueur",
                 "elimination": "Chacun a son bouton", "code": "code secret"}
        daemon = self.begin(f"[cabinet]\ngames = {', '.join(games)}\n{QUICK}")
        for game, words in games.items():
            daemon.ask("reset")
            daemon.ask(f"game {game}")
            self.see("Jeu de mémoire", "Venez jouer ! Come and play!", words)
            self.look(f"{game}-idle")
            frames = self.client(daemon, "frames")
            daemon.ask("start")
            while not daemon.status()["result"]:
                pads = self.watch(frames) or [1, 2]
                self.see("Manche ", "Entrez le code" if game == "code" else "Your turn")
                if game == "classic" and len(pads) == 2:
                    self.see("Round 2 of 2", "♥♥♥")
                    self.look("turn")
                for pad in pads + [1] * (game == "extend"):
                    daemon.ask(f"tap {pad}")
            self.assertEqual(daemon.status()["result"]["outcome"], "won", game)
            self.see("Vous avez gagné ! You won!")
            self.look(f"{game}-result")
            if game in ("practice", "span"):
                self.assertRegex(self.find("#side .mine").text, "^2$" if game == "span" else "^1 1")

    def test_the_price_the_pads_presets_and_the_opening_time(self):
        daemon = self.begin(
            LONDON + "[cabinet]\ncoins_per_game = 2\ncoin_value = 0.50 EUR\n"
            "pad_presets = facile, facile, normal, expert\n[preset facile]\nclassic.steps = 5\n"
            "[preset expert]\nclassic.steps = 31", env=clock_at("2027-01-11 12:00:00"))
        self.see("Fermé Closed", "mardi 12 janvier", "Opens Tuesday, January 12")
        self.look("closed")
        daemon.ask("wake")
        self.see("Insérez une pièce", "1,00 EUR la partie", "1.00 EUR a game", "1 19 0 3:20")
        daemon.ask("credits 3")
        self.see("Choose your game with a pad", "Facile Normal Expert")
        self.look("paid")

    def test_it_comes_back_by_itself_and_does_not_grow(self):
        def nodes():
            self.cdp("HeapProfiler.collectGarbage")
            return self.cdp("Memory.getDOMCounters")["nodes"]

        def play(games):
            for _ in range(games):
                daemon.ask("solve")
                daemon.ask("reset")
                time.sleep(0.01)
            self.see("Come and play!")
        daemon = self.begin(SHORT_GAME, f"secret = {SECRET}\nshow = yes")
        play(5)
        before = nodes()
        play(150)
        self.assertLess(nodes(), before + 100)
        self.server.stop()
        daemon.stop()
        self.see("This screen is not connected")
        daemon.start()
        self.server.start()
        self.see("Come and play!")

    def test_play_speaks_the_language_of_the_browser(self):
        self.before_load("Object.defineProperty(navigator, 'languages', { value: ['de-AT'] })")
        daemon = self.start(SHORT_GAME, "play")
        self.see("Drücke Start", "1 Kreis", "Tagesrekord", "Operate")
        self.tap("Start")
        self.see("Du bist dran Runde 1 von 1")
        daemon.ask("tap 1")
        self.see("Gewonnen! Punkte: 1. Neuer Rekord!")
        self.tap("Operate")
        self.see("Top ten 1 0 mistakes")
        self.tap("Clear the top tens")
        self.answer("Clear them")
        until(lambda: not daemon.ask("top")["ever"])
