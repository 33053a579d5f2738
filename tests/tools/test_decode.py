"""Sound files: simon-decode, and what --check and the daemon say of a bad one."""

import array
import os
import subprocess

from harness import BIN, SIMOND, Case, run, until
from sounds import write_tone
from vm.guest.audio import pitch


class Decode(Case):
    def setUp(self):
        self.file = self.folder() / "it's a -sound.wav"

    def check(self):
        config = self.file.with_name("simon.ini")
        config.write_text(f"[sounds]\nwin = {self.file.name}\n")
        result = run(SIMOND, "--check", "--config", config.name, cwd=config.parent)
        self.assertIn(f"win = {self.file}\n", result.stdout)
        return result.stderr.removesuffix("config: simon.ini\n")

    def test_any_rate_depth_and_width_keeps_its_pitch_length_and_level(self):
        for rate, width, channels in [(8000, 2, 1), (44100, 3, 2), (48000, 2, 2), (192000, 4, 6)]:
            write_tone(self.file, 700, 0.5, rate, width, channels)
            samples = array.array("h", subprocess.check_output([BIN / "simon-decode", self.file,
                                                                "48000"]))
            self.assertAlmostEqual(pitch(samples, 48000), 700, delta=0.5)
            self.assertAlmostEqual(len(samples), 24000, delta=2)
            self.assertAlmostEqual(max(samples), 16384, delta=600)
            self.assertLess(max(abs(samples[0]), abs(samples[-1])), 400)

    def test_check_warns_of_each_kind_of_bad_file(self):
        self.assertRegex(self.check(), "simon.ini:2: warning: .*sound.wav: No such file")
        write_tone(self.file, 700, 30)
        self.assertEqual(self.check(), "")
        whole = self.file.read_bytes()
        for content, words in [(whole[:9999], "cut short"), (whole[:44], "empty"),
                               (b"", "not a sound file"),
                               (b"ID3" + bytes(999), "not a sound file")]:
            self.file.write_bytes(content)
            self.assertIn(words, self.check())
        write_tone(self.file, 700, 30.2)
        self.assertIn("longer than 30 s", self.check())
        self.file.unlink()
        os.mkfifo(self.file)
        self.assertIn("not a sound file", self.check())

    def test_an_extensible_wav_is_judged_alike_and_a_piped_one_is_whole(self):
        write_tone(self.file, 700, 1)
        plain = self.file.read_bytes()
        pcm = bytes.fromhex("1600 1000 04000000 01000000 0000 1000 8000 00aa00389b71")
        extensible = plain[:16] + b"\x28\0\0\0\xfe\xff" + plain[22:36] + pcm + plain[36:]
        for whole in extensible, plain[:40] + b"\xff" * 4 + plain[44:]:
            self.file.write_bytes(whole)
            self.assertEqual(self.check(), "")
        self.file.write_bytes(extensible[:9999])
        self.assertIn("cut short", self.check())

    def test_a_bad_file_is_e3_until_it_is_replaced(self):
        daemon = self.virtual(f"[audio]\ndevice = null\n[pad 2]\nsound = {self.file}")
        self.assertIn(f"{self.file}: No such file", daemon.fault("E3"))
        write_tone(self.file, 700, 1)
        until(lambda: not daemon.faults())
        self.assertEqual(daemon.device("sounds")["state"], "ok")
