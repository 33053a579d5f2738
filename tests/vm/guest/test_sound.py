"""Sound cards, heard from their far end."""

import os
import subprocess
import time
from pathlib import Path

import audio
from cabinet import NO_DISPLAY, START, CabinetCase, stalled
from harness import cpu_seconds, until

FOUR = "[classic]\nsequence = 1, 2, 3, 4, 1\nfirst_round = 4\n" + NO_DISPLAY


class Sound(CabinetCase):
    def hear_a_playback(self, daemon, recording):
        daemon.ask("start")
        daemon.wait(phase="response")
        time.sleep(0.2)
        self.assert_pitches(recording.pitches(), [0, 1, 2, 3])

    def test_auto_and_names_hold_when_cards_swap_numbers(self):
        self.chip()
        for cards in [["Headphones", "USB"], ["USB", "Headphones"]]:
            self.cards(*cards)
            for device, card in [("auto", "USB"), ("plughw:CARD=Headphones", "Headphones")]:
                daemon = self.daemon(f"{FOUR}[audio]\ndevice = {device}\n").start()
                daemon.ask("reset")
                time.sleep(0.1)
                self.hear_a_playback(daemon, audio.Recording(card))
                daemon.stop()
            audio.unload_cards()

    def test_auto_moves_to_a_better_card_that_comes_later(self):
        self.cards("Headphones", "USB")
        audio.unplug(1)
        daemon = self.cabinet(FOUR)
        self.assertIn("Headphones", daemon.device("sound")["detail"])
        audio.plug(1)
        until(lambda: "USB" in daemon.device("sound")["detail"], step=1)

    def test_a_device_that_will_not_open_gets_a_list_of_those_that_would(self):
        self.cards("Headphones", "USB")
        daemon = self.cabinet(FOUR + "[audio]\ndevice = hw:Nothing\n")
        self.assertIn("device = plughw:CARD=USB,DEV=0 or plughw:CARD=Headphones,DEV=0",
                      daemon.fault("E3"))

    def test_one_stream_runs_throughout_and_every_note_ramps(self):
        self.cards()
        daemon = self.cabinet(FOUR)
        began = audio.stream_state().split("tstamp")[0]
        self.assertIn("RUNNING", began)
        recording = audio.Recording()
        self.player.push(START)
        self.player.play([4])
        notes = recording.notes()
        self.assertEqual(len(notes), 8)
        for note in notes:
            heard = [at for at, sample in enumerate(note) if sample]
            ends = note[heard[0]:heard[0] + 24] + note[heard[-1] - 24:heard[-1]]
            self.assertLess(max(map(abs, ends)), max(note) / 4)
        time.sleep(10)
        self.assertEqual(audio.stream_state().split("tstamp")[0], began)
        self.assertEqual(daemon.device("sound")["underruns"], 0)

    def test_format_rate_and_channels_are_negotiated(self):
        self.cards()
        self.chip()
        for form in [("S32_LE", 44100, 2), ("FLOAT_LE", 96000, 4), ("S16_LE", 22050, 1)]:
            recording = audio.Recording("Loopback", *form)
            time.sleep(0.5)
            daemon = self.daemon(FOUR + "[audio]\ndevice = hw:Loopback\n").start()
            daemon.wait(mode="play")
            self.assertIn("{1} Hz, {0}, {2} channels".format(*form),
                          daemon.device("sound")["detail"])
            daemon.ask("start")
            time.sleep(4)
            self.assert_pitches(recording.pitches()[-4:], [0, 1, 2, 3])
            daemon.stop()

    def test_sleep_after_closes_the_stream_and_a_note_opens_it(self):
        self.cards()
        daemon = self.cabinet(FOUR + "[audio]\nsleep_after = 2s\n")
        time.sleep(3)
        self.assertEqual(audio.stream_state(), "closed\n")
        self.hear_a_playback(daemon, audio.Recording())

    def test_a_card_that_goes_while_the_stream_is_closed_is_missed_within_5_s(self):
        self.cards()
        daemon = self.cabinet(FOUR + "[audio]\nsleep_after = 1s\n")
        time.sleep(3)
        audio.unplug()
        daemon.fault("E3", 5)

    def test_hdmi_is_retried_until_its_screen_wakes_whatever_default_is(self):
        self.cards("vc4hdmi", "Headphones")
        self.chip()
        Path("/etc/asound.conf").write_text("pcm.!default { type hw; card 9 }\n")
        self.addCleanup(os.unlink, "/etc/asound.conf")
        for device in ["sysdefault:CARD=vc4hdmi", "auto"]:
            daemon = self.daemon(f"{FOUR}[audio]\ndevice = {device}\n")
            daemon.start(traced=["-P", "/dev/snd/pcmC0D0p", "-e", "inject=openat:error=524"])
            time.sleep(10)
            self.assertIn("Headphones" if device == "auto" else "no screen",
                          daemon.device("sound")["detail"])
            daemon.untrace()
            until(lambda: daemon.device("sound")["detail"].startswith("sysdefault:CARD=vc4"), 5)
            daemon.stop()

    def test_the_null_pcm_is_no_cause_to_spin(self):
        daemon = self.cabinet(FOUR + "[audio]\ndevice = null\n")
        before = cpu_seconds(daemon.process.pid)
        time.sleep(5)
        self.assertLess(cpu_seconds(daemon.process.pid) - before, 0.5)
        self.assertEqual(daemon.device("sound")["state"], "ok")

    def test_a_card_that_is_absent_busy_or_unplugged_returns_by_itself(self):
        self.cards()
        audio.unplug()
        daemon = self.cabinet(FOUR)
        self.assertIn("connect or free a sound card", daemon.fault("E3"))
        with stalled(daemon.process.pid, "sound"):
            audio.plug()
            rival = subprocess.Popen("aplay -q -D hw:Loopback -f dat -d 62 /dev/zero".split())
            time.sleep(1)
        before = cpu_seconds(daemon.process.pid)
        self.player.push(START)
        self.player.play([4])
        self.assertIn("busy", daemon.fault("E3"))
        rival.wait()
        self.assertLess(cpu_seconds(daemon.process.pid) - before, 1)
        daemon.wait(5, faults=[])
        # Once for each cause, and not for each try.
        self.assertEqual((daemon.log().count("E3 sound"), daemon.log().count("E3 cleared")), (2, 1))

        daemon.ask("start")
        time.sleep(1)
        audio.unplug()
        daemon.fault("E3")
        daemon.wait(phase="response")
        audio.plug()
        daemon.wait(5, faults=[])
        self.hear_a_playback(daemon, audio.Recording())

    def test_a_card_with_a_long_queue_is_unplugged_in_mid_playback(self):
        self.cards()
        daemon = self.cabinet(FOUR + "[audio]\nlatency = 100ms\n")
        self.player.push(START)
        time.sleep(0.7)
        audio.unplug()
        flashes = self.player.watch(4)
        self.assertAlmostEqual(flashes[1][1] - flashes[0][1], 0.7, delta=0.003)
        self.assertIn("E3 sound: lost plughw:CARD=Loopback,DEV=0: No such device", daemon.log())

    def test_a_stalled_thread_plays_no_stale_note(self):
        self.cards()
        daemon = self.cabinet(FOUR.replace("[display]", "speed_up_at = none\nnote_length = 150ms\n"
                                                        "[display]"))
        recording = audio.Recording()
        daemon.ask("start")
        time.sleep(1.02)
        with stalled(daemon.process.pid, "sound"):
            time.sleep(0.2)
        time.sleep(1)
        self.assert_pitches(recording.pitches(), [0, 2, 3])
        self.assert_has(daemon.device("sound"), state="ok", underruns=1)

    def test_auto_latency_grows_after_underruns(self):
        self.cards()
        daemon = self.cabinet(FOUR)
        shortest = daemon.device("sound")["latency_ms"]
        for _ in range(2):
            with stalled(daemon.process.pid, "sound"):
                time.sleep(0.05)
            time.sleep(0.5)
        self.assertGreater(daemon.device("sound")["latency_ms"], shortest)
        self.hear_a_playback(daemon, audio.Recording())
