"""Holds the manual and the example config to the program."""

import re

from harness import SIMONCTL, SIMOND, SOURCE, Case, run, settings

DOCS = SOURCE / "docs"


class Manual(Case):
    def simond(self, task, config=""):
        return run(SIMOND, task, "--config", "/dev/stdin", input=config)

    def defaults(self):
        found = settings(self.simond("--check").stdout, r"\[(.*)\]", r"(\w+) = ([^;]*)")
        self.assertGreater(len(found), 80)
        return found

    def test_the_man_page_has_every_key_with_its_default(self):
        page = (DOCS / "man/simon.ini.5.scd").read_text().replace(" N]", " 1]")
        page = page.split("## [preset NAME]")[0]
        self.assertEqual(settings(page, r"## \[(.*)\]", r"\*(\w+)\* = (.*)"),
                         {key: value for key, value in self.defaults().items()
                          if not re.match("pad [234]", key[0])})

    def test_so_has_the_example(self):
        example = (DOCS / "examples/simon.ini").read_text()
        self.assertEqual(settings(example, r"\[(.*)\]", r";(\w+) = ([^;]*)"), self.defaults())

    def test_every_option_and_command_has_its_entry(self):
        for program, page in [(SIMOND, "simond.8"), (SIMONCTL, "simonctl.1")]:
            words = re.findall(r"(?m)--[a-z]+|(?<=^  )[a-z-]+", run(program, "--help").stdout)
            for word in words:
                self.assertIn(f"*{word}*", (DOCS / f"man/{page}.scd").read_text())
            self.assertGreater(len(words), 8)

    def test_every_status_field_is_described(self):
        for field in self.virtual().status().keys() - {"ok"}:
            self.assertIn(f"`{field}`", (DOCS / "socket.md").read_text())

    def test_every_snippet_is_a_good_config(self):
        snippets = [snippet for page in [*DOCS.glob("*.md"), SOURCE / "README.md"]
                    for snippet in re.findall(r"(?s)```ini\n(.*?)```", page.read_text())]
        for snippet in snippets:
            filled_in = snippet.replace("choose-your-own", "one-of-my-own")
            self.assertEqual(self.simond("--check", filled_in).returncode, 0, snippet)
            if filled_in != snippet:
                self.assertIn("example from the manual", self.simond("--check", snippet).stderr)
        self.assertGreater(len(snippets), 5)

    def test_the_wiring_page_has_the_default_header(self):
        header = self.simond("--wiring").stdout.split("\n\n")[0]
        self.assertIn(header, (DOCS / "wiring.md").read_text())

    def test_each_wire_of_the_picture_starts_at_its_default_pin(self):
        picture = (DOCS / "wiring.svg").read_text()
        pins = {(x, y): number for number, x, y
                in re.findall(r'id="pin(\d+)" cx="(\d+)" cy="(\d+)"', picture)}
        drawn = {tuple(key.rsplit(" ", 1)): pins[x, y] for x, y, key
                 in re.findall(r'd="M(\d+) (\d+)[^"]*" data-key="([^"]+)"', picture)}
        printed = self.simond("--check").stdout
        self.assertEqual(drawn, settings(printed, r"\[(.*)\]", r"(\w+) = .* header pin (\d+)"))
        self.assertCountEqual(re.findall(r"GPIO\d+", picture), re.findall(r"GPIO\d+", printed))

    def test_each_owners_page_has_the_pins_that_its_example_adds(self):
        for name in "museum", "escape-room", "arcade":
            example = re.sub(";.*", "", (DOCS / f"examples/{name}.ini").read_text())
            self.assertEqual(set(re.findall(r"GPIO\d+", (DOCS / f"{name}.md").read_text())),
                             set(re.findall(r"GPIO\d+", example)), name)

    def test_each_link_leads_to_a_file_and_its_heading(self):
        for page in [*DOCS.glob("*.md"), SOURCE / "README.md"]:
            for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if heading:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                    self.assertIn(heading, [re.sub(r"[^\w -]", "", title).replace(" ", "-")
                                            for title in titles], page.name)
