"""Sound files: simon-decode, and what --check and the daemon say of a bad one."""

import array
import os
import random
import shutil
import struct
import subprocess

from harness import BIN, SIMOND, SOURCE, Case, run, until
from sounds import write_tone
from vm.guest.audio import pitch

# The files that sounds/make wrote with real encoders.
SAMPLES = {file.name: file.read_bytes() for file in (SOURCE / "tests/tools/sounds").glob("*.*")}
M4A, WEBM = SAMPLES.pop("ffmpeg.m4a"), SAMPLES.pop("ffmpeg.webm")
ID3V2 = b"ID3\3\0\0\0\0\x10\0" + bytes(2048)
ID3V1 = b"TAGWin".ljust(128, b"\0")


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

    def decode(self, content):
        self.file.write_bytes(content)
        return subprocess.run([BIN / "simon-decode", self.file, "8000"], capture_output=True)

    def assert_plays(self, content, seconds):
        """An MP3 with no header keeps its encoder's delay and padding: up to 0.25 s at 8 kHz."""
        result = self.decode(content)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        samples = array.array("h", result.stdout)
        self.assertGreaterEqual(len(samples), seconds * 8000)
        self.assertLess(len(samples), seconds * 8000 * 1.13)
        self.assertAlmostEqual(pitch(samples[-6000:-2000], 8000), 700, delta=5)

    def test_real_files_play_whole_with_any_tags_and_padding(self):
        self.assertEqual(len(SAMPLES), 11)
        for name, content in SAMPLES.items():
            forms = {"plain": content, "tagged": ID3V2 + bytes(99) + ID3V2 + content + ID3V1}
            # With no length, the padding of a WAV file cannot be told from its samples.
            if not name.endswith(".wav"):
                forms["padded"] = content + bytes(5000)
            for form, changed in forms.items():
                with self.subTest(name=name, form=form):
                    self.assert_plays(changed, 2)

    def test_joined_files_play_to_the_end_of_the_last(self):
        for name in "ffmpeg.mp3", "lame-tagged.mp3", "sox-piped.ogg", "ffmpeg-piped.opus":
            with self.subTest(name):
                self.assert_plays(SAMPLES[name] * 2, 4)
        self.assertIn(b"sample rate changes",
                      self.decode(SAMPLES["ffmpeg.mp3"] + SAMPLES["ffmpeg-variable.mp3"]).stderr)

    def test_an_mp3_that_is_trimmed_recorded_from_a_stream_or_inside_a_wav(self):
        whole, variable = SAMPLES["ffmpeg.mp3"], SAMPLES["ffmpeg-variable.mp3"]
        trimmed = whole
        for _ in range(7):
            trimmed = trimmed[:trimmed.rindex(b"\xff\xe3")]
        self.assert_plays(trimmed, 1.45)
        self.assert_plays(variable[500:-20], 1.85)
        self.assert_plays(struct.pack("<4sI8sIHHIIHHH12x4sI", b"RIFF", 0, b"WAVEfmt ", 30, 0x55, 1,
                                      44100, 4000, 1, 0, 12, b"data", len(variable)) + variable, 2)

    def test_a_wav_plays_its_samples_whatever_length_it_states(self):
        write_tone(self.file, 700, 2, 8000)
        whole = self.file.read_bytes()
        for stated in 0, 2048, len(whole), 0x7fffffff, 0x80000000:
            with self.subTest(stated):
                self.assert_plays(whole[:4] + struct.pack("<I", min(stated + 36, 2**32 - 1))
                                  + whole[8:40] + struct.pack("<I", stated) + whole[44:], 2)
        picture = random.Random(1).randbytes(50000)
        for trailer in b"id3 " + struct.pack("<I", 50000) + picture, bytes(50000), picture[:9000]:
            self.assert_plays(whole + trailer, 2)

    def test_what_cannot_play_whole_is_refused_with_its_cause(self):
        ogg = SAMPLES["sox-piped.ogg"]
        for name in "ffmpeg.mp3", "sox.flac", "sox-piped.ogg", "ffmpeg-piped.opus":
            self.assertIn(b"cut short", self.decode(SAMPLES[name][:-1000]).stderr, name)
        last = ogg.rindex(b"OggS")
        self.assertIn(b"damaged", self.decode(ogg[:last] + b"junk" + ogg[last:]).stderr)
        self.assertIn(b"the file is M4A", self.decode(M4A).stderr)
        self.assertIn(b"convert it", self.decode(WEBM).stderr)
        for seed in range(5):
            self.assertIn(b"not a sound file",
                          self.decode(b"\xff" * seed + random.Random(seed).randbytes(9999)).stderr)

    def test_a_bad_file_is_e3_until_it_is_replaced(self):
        daemon = self.virtual(f"[audio]\ndevice = null\n[pad 2]\nsound = {self.file}")
        self.assertIn(f"{self.file}: No such file", daemon.fault("E3"))
        write_tone(self.file, 700, 1)
        until(lambda: not daemon.faults())
        self.assertEqual(daemon.device("sounds")["state"], "ok")

    def test_a_decoder_that_was_killed_is_tried_again(self):
        """simond runs the simon-decode that is beside it. This one is killed on its first run."""
        write_tone(self.file, 700, 1)
        folder = self.folder()
        decoder = folder / "simon-decode"
        decoder.write_text(f'#!/bin/sh\n[ -e "$0.ran" ] && exec "{BIN}/simon-decode" "$@"\n'
                           ': >"$0.ran"\nkill -KILL $$\n')
        decoder.chmod(0o755)
        daemon = self.daemon(f'[audio]\ndevice = null\n[pad 2]\nsound = "{self.file}"', "--virtual")
        daemon.command[0] = shutil.copy(SIMOND, folder)
        daemon.start()
        until(lambda: daemon.device("sounds")["state"] == "ok" and "E3 cleared" in daemon.log())
        self.assertIn("simon-decode did not finish (Killed)", daemon.log())
