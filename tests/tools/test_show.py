"""The data of the screen for the public, and the language files."""

import re
import signal

from harness import SHORT_GAME, SIMOND, SOURCE, run, until
from tools.test_terminal import GAMES
from web import SECRET, WebCase, events

SHOW = f"secret = {SECRET}\nshow = yes\n"


def sentences(code):
    text = (SOURCE / f"languages/{code}.txt").read_text()
    return dict(re.findall(r"(?m)^(\w+) = (.+)$", text))


class Show(WebCase):
    def test_it_is_off_at_first_and_then_needs_no_secret_and_opens_nothing_else(self):
        daemon = self.virtual("[cabinet]\nname = Hall")
        off, web = self.web(daemon), self.web(daemon, SHOW + "[show]\ntitle = <b>Jeu")
        for path in "/show", "/api/show", "/api/show/events":
            self.assertEqual(off.ask(path)[0], 403)
        self.assert_has(web.ask("/api/show", secret=None)[1], name="<b>Jeu", languages=["en"])
        self.assertNotRegex(web.ask("/show", secret=None)[1], "<a |<button|<input|<form")
        for path in "/api/status", "/api/top", "/api/events":
            self.assertEqual(web.ask(path, secret=None)[0], 401)

    def test_the_stream_follows_a_game_to_its_place(self):
        daemon = self.virtual(SHORT_GAME)
        stream = events(self.enterContext(self.web(daemon, SHOW).open("/api/show/events")))
        daemon.ask("start")
        next(show for show in stream if show["prompt_id"] == "your_turn")
        daemon.ask("tap 1")
        show = next(show for show in stream if show["result"])
        self.assertEqual((show["result"]["place"]["ever"], len(show["boards"][0]["ever"])), (1, 1))

    def test_any_number_of_screens_leaves_room_for_the_staff(self):
        web = self.web(self.virtual(), SHOW)
        codes = []
        for _ in range(300):
            connection = web.connection()
            self.addCleanup(connection.close)
            connection.request("GET", "/api/show/events")
            codes.append(self.enterContext(connection.getresponse()).status)
        self.assertEqual(codes, [200] * 32 + [503] * 268)
        self.assertEqual(web.ask("/api/show", secret=None)[0], 200)
        for _ in range(64):
            self.assertEqual(self.enterContext(web.open("/api/events")).status, 200)


class Languages(WebCase):
    def test_each_language_has_every_sentence_with_the_same_names(self):
        english, web = sentences("en"), self.web(self.virtual())
        for file in (SOURCE / "languages").iterdir():
            own = sentences(file.stem)
            self.assertEqual(list(own), list(english), file)
            for key, text in own.items():
                self.assertCountEqual(*(re.findall("{.*?}", each) for each in (text, english[key])))
            self.assertEqual(web.ask(f"/api/language?wanted=xx,{file.stem}-CH", secret=None)[1],
                             {"ok": True, "code": file.stem, "sentences": own})
            self.assertEqual(own["pad_names"].count(","), 15)

    def test_each_id_in_the_code_has_a_sentence_and_each_sentence_is_used(self):
        english = sentences("en")
        pages = "".join(file.read_text() for file in (SOURCE / "tools/web/page").iterdir()
                        if re.search("words.js|data-say|titleId", file.read_text()))
        core = "".join(file.read_text() for file in (SOURCE / "core").rglob("*.c"))
        prompts = re.findall(r'(?s)\*(?:game_)?prompt\(.*?\n}', core)
        used = {*re.findall(r'"(\w+)"', "".join(prompts)),
                *re.findall(r'(?:say[(=]|data-label=|titleId: |tell\("\w+", "\w*", )"(\w+)"',
                            pages)}
        used |= {f"{kind}_{game}" for kind in ("game", "about") for game in GAMES}
        self.assertGreater(len(used), 100)
        self.assertEqual(used - set(english), set())
        built = "(game|about|cause|best|place|top|why)_.*|.*_one"
        self.assertEqual([key for key in english if f'"{key}"' not in pages + core
                          and not re.fullmatch(built, key)], [])

    def test_a_file_beside_the_config_adds_a_language_or_changes_a_sentence(self):
        web = self.web(self.virtual(), SHOW + "[show]\nlanguages = IT, xx")
        web.config.with_name("simon-language-it.txt").write_bytes(
            "invite = Vieni, è ora! ; a comment\r\nround = Turno {turno}\r\nivnite = x\r\n"
            .encode("utf-16"))
        web.config.with_name("Simon-Language-fr-CA.txt.txt").write_bytes(
            "won = C'est gagné".encode("cp1252"))
        web.process.send_signal(signal.SIGHUP)

        def language(code):
            return web.ask(f"/api/language?wanted={code}")[1]["sentences"]
        until(lambda: language("it")["invite"] == "Vieni, è ora!")
        self.assertEqual(language("it")["round"], sentences("en")["round"])
        self.assertEqual(language("fr-CA"), {**sentences("fr"), "won": "C'est gagné"})
        check = run(SIMOND, "--check", "--config", web.config)
        self.assertEqual(check.returncode, 0)
        for words in ["it.txt, line 2 is left out: a name in { } is wrong", "no sentence 'ivnite'",
                      "there is no language xx"]:
            self.assertIn(words, check.stderr)
