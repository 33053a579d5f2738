"""Every example config, as people save and type it."""

import os
import re
import resource
import wave

from harness import SIMOND, SOURCE, Case, run

EXAMPLES = sorted((SOURCE / "docs/examples").glob("*.ini"))
SETTING = re.compile(r"^(\w+) = ([^;\n]*[^;\s])", re.M)


def typed(change):
    return lambda text: SETTING.sub(lambda found: change(found[1], found[2]), text).encode()


SAME = {
    "Notepad, UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Notepad, big endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Notepad, ANSI": lambda text: ("; Gr\u00fc\u00dfe \u20ac\n" + text).encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "indented": lambda text: text.replace("\n", "\n\t  ").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "# comments": lambda text: text.replace(";", "#").encode(),
    "a long comment": lambda text: (";" + "x" * 196 + "steps = 1\n" + text).encode(),
    "pasted from a web page": typed(lambda key, value: f"{key}\u00a0=\u00a0{value}"),
    "no spaces": typed(lambda key, value: f"{key}={value.replace(', ', ',')}"),
    "colons": typed(lambda key, value: f"{key}: {value}"),
    "capitals and hyphens": typed(lambda key, value: f"{key.upper().replace('_', '-')} = {value}"),
    "quotes": typed(lambda key, value: f'{key} = "{value}"'),
    "curly quotes": typed(lambda key, value: f"{key} = \u201c{value}\u201d"),
    "spaced units": lambda text: re.sub(r"(\d)(ms|s|min|Hz|%)", r"\1 \2", text).encode(),
    "BCM numbers": lambda text: text.replace("GPIO", "").encode(),
}
REFUSED = {
    "saved as rich text": lambda text: rb"{\rtf1\ansi " + text.encode() + b"}",
    "not text": lambda text: bytes(len(text)),
    "as UTF-8": lambda text: text.encode("utf-16-le"),
    "word processor": lambda text: b"PK\3\4" + text.encode(),
    "already set on line": lambda text: (text + text).encode(),
    "needs a section": lambda text: re.sub(r"(?m)^\[.*", "", text).encode(),
}


class Forms(Case):
    def check(self, data):
        file = self.folder() / "simon.ini"
        file.write_bytes(data)
        return run(SIMOND, "--check", "--config", file)

    def test_every_example_passes_without_a_warning_and_prints_as_itself(self):
        self.assertTrue(EXAMPLES)
        for example in EXAMPLES:
            result = self.check(example.read_bytes())
            self.assertEqual((result.returncode, result.stderr.count("\n")), (0, 1), result.stderr)
            self.assertEqual(self.check(result.stdout.encode()).stdout, result.stdout)

    def test_the_examples_leave_room_for_an_amplifier_or_a_sound_hat(self):
        for example in EXAMPLES:
            # The many pads of these two fill the header, and their comments say so.
            crowded = example.stem in ("grid", "span")
            for card in [] if crowded else ["MAX98357A", "wm8960soundcard"]:
                device = f"[audio]\ndevice = plughw:CARD={card}\n"
                result = self.check(example.read_bytes() + device.encode())
                self.assertEqual((result.returncode, result.stderr.count("\n")), (0, 1),
                                 f"{example.name}: {result.stderr}")

    def test_ordinary_forms_read_the_same(self):
        for example in EXAMPLES:
            text = re.sub(r"(?m)^;(?=\w+ = )", "", example.read_text())
            clean = self.check(text.encode()).stdout
            for name, save in SAME.items():
                result = self.check(save(text))
                self.assertEqual(result.stdout, clean, f"{example.name}, {name}: {result.stderr}")

    def test_other_forms_are_refused_with_their_cause(self):
        for example in EXAMPLES:
            text = self.check(example.read_bytes()).stdout
            for cause, save in REFUSED.items():
                result = self.check(save(text))
                self.assertEqual((result.returncode, result.stdout), (78, ""))
                self.assertIn(cause, result.stderr)

    def test_a_missing_file_gets_its_near_match_or_the_cause(self):
        folder = self.folder()
        with wave.open(str(folder / "Ann\u2019s win.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(1600))

        def warnings(name):
            (folder / "simon.ini").write_text(f"[sounds]\nwin = {name}\n")
            lines = run(SIMOND, "--check", "--config", folder / "simon.ini").stderr.splitlines()
            self.assertTrue(lines.pop().startswith("config: "))
            return "".join(lines)

        self.assertEqual(warnings('"Ann\u2019s win.wav"'), "")
        for name in ["Ann's win.wav", "ann\u2019s WIN.wav", "Anns win.mp3", "Ann\u2019s win"]:
            self.assertIn('did you mean "Ann\u2019s win.wav"?', warnings(name))
        self.assertIn("a drive letter cannot work", warnings(r"D:\sounds\win.wav"))
        self.assertRegex(warnings("fanfare.wav"), r"fanfare.wav: [^?]*$")

    def test_files_past_the_limits_are_refused_under_a_cap(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_CPU, (2, 2))
            # A sanitizer reserves terabytes before main() runs.
            if b"san_init" not in open(SIMOND, "rb").read():
                resource.setrlimit(resource.RLIMIT_AS, (32 << 20, 32 << 20))

        folder = self.folder()
        (folder / "huge").touch()
        os.truncate(folder / "huge", 1 << 36)
        os.mkfifo(folder / "pipe")
        (folder / "line").write_text("[pad 1]\nname = " + "x" * 60000)
        (folder / "errors").write_text("[cabinet]\n" + "x=1\n" * 16000)
        for file, cause in [("huge", "larger than 64 KiB"), ("/dev/zero", "larger than 64 KiB"),
                            ("pipe", "cannot read"), (".", "directory"), ("line", "1000"),
                            ("errors", "errors are listed")]:
            result = run(SIMOND, "--check", "--config", folder / file, preexec_fn=cap)
            self.assertEqual(result.returncode, 78, file)
            self.assertIn(cause, result.stderr)
