"""The owner's sound files and the card's mixer, heard from the card's far end."""

import shutil
import time
from pathlib import Path

import audio
from cabinet import NO_DISPLAY, UNIT, CabinetCase, sh
from harness import until
from sounds import write_tone

FOLDER = Path("/etc/simon-sounds")
# The shortest queue has only one tick to spare at 44.1 kHz, and a gap would spoil a pitch.
FOUR = ("[classic]\nsequence = 1, 2, 3, 4\nfirst_round = 4\n[audio]\nlatency = 20ms\n"
        + NO_DISPLAY)


class Files(CabinetCase):
    def setUp(self):
        super().setUp()
        FOLDER.mkdir()
        self.addCleanup(shutil.rmtree, FOLDER)
        self.cards()

    def hear(self, recording, *requests, seconds):
        for request in requests:
            UNIT.ask(request)
        time.sleep(seconds)
        return [(round(audio.pitch(note, recording.rate), -1), round(len(note) / recording.rate, 1))
                for note in recording.notes()]

    def test_each_format_at_its_own_pitch_cut_to_its_note_on_a_card_of_another_rate(self):
        config = FOUR
        for pad, (ending, rate, width, channels) in enumerate(
                [("wav", 8000, 2, 1), ("flac", 96000, 3, 2), ("ogg", 22050, 2, 1),
                 ("mp3", 48000, 2, 2)], 1):
            write_tone(FOLDER / "tone.wav", 400 + 100 * pad, 0.9, rate, width, channels)
            sh(f"cd {FOLDER}; sndfile-convert tone.wav {pad}.{ending}")
            config += f"[pad {pad}]\nsound = simon-sounds/{pad}.{ending}\n"
        holder = audio.Recording(rate=44100)
        self.unit(config)
        until(lambda: "44100" in UNIT.device("sounds")["detail"])
        holder.stop()
        self.assertEqual(self.hear(audio.Recording(rate=44100), "start", seconds=4),
                         [(500, 0.6), (600, 0.6), (700, 0.6), (800, 0.6)], UNIT.device("sound"))

    def test_a_win_plays_to_its_end_and_a_bad_file_gives_way_to_the_built_in_sound(self):
        write_tone(FOLDER / "win.wav", 1000, 4)
        self.unit(FOUR + "[sounds]\nwin = simon-sounds/win.wav\ncoin = simon-sounds/coin.wav")
        self.assertRegex(UNIT.fault("E3"), "coin.wav: No such file")
        self.assertEqual(self.hear(audio.Recording(), "solve", seconds=5), [(1000, 4)])
        self.assertEqual([length for _, length in self.hear(audio.Recording(), "coin", seconds=1)],
                         [0.2])
        write_tone(FOLDER / "coin.wav", 2000, 0.5)
        UNIT.wait(faults=[])
        self.assertEqual(self.hear(audio.Recording(), "coin", seconds=1), [(2000, 0.5)])

    def test_the_mixer_is_unmuted_and_set(self):
        """The loopback card has no mixer, but ALSA's softvol leaves controls on it."""
        for kind, resolution in [("Volume", 256), ("Switch", 2)]:
            (FOLDER / "asound").write_text(
                f'pcm.soft {{ type softvol slave.pcm "hw:Loopback" resolution {resolution} '
                f'control {{ name "Master Playback {kind}" card Loopback }} }}')
            sh(f"ALSA_CONFIG_PATH=/usr/share/alsa/alsa.conf:{FOLDER}/asound "
               "aplay -qD soft -f dat -s 48 /dev/zero")
        sh("amixer -qc Loopback set Master mute -- -20dB")
        self.unit(FOUR)
        self.assertIn("[-20.00dB] [off]", sh("amixer -c Loopback get Master"))
        self.reload(FOUR + "[audio]\nmixer = 50%")
        until(lambda: "[-18.00dB] [on]" in sh("amixer -c Loopback get Master"), 5)
