"""Loopback sound cards, and an ear at their far end."""

import array
import subprocess
from pathlib import Path

DRIVER = Path("/sys/bus/platform/drivers/snd_aloop")


def load_cards(*names):
    subprocess.run(["insmod", "/opt/snd-aloop.ko", f"id={','.join(names)}", "pcm_substreams=1",
                    f"enable={','.join('1' for _ in names)}"], check=True)


def unload_cards():
    subprocess.run("udevadm settle; [ ! -d /sys/module/snd_aloop ] || rmmod snd-aloop",
                   shell=True, check=True)


def unplug(index=0):
    (DRIVER / "unbind").write_text(f"snd_aloop.{index}")


def plug(index=0):
    (DRIVER / "bind").write_text(f"snd_aloop.{index}")


def stream_state(card="Loopback"):
    """Holds the time at which the stream was started, or "closed"."""
    return Path(f"/proc/asound/{card}/pcm0p/sub0/status").read_text()


class Recording:
    """While it runs, the card's other end can only have the same format, rate and channels."""

    def __init__(self, card="Loopback", form="S16_LE", rate=48000, channels=2):
        self.rate, self.channels = rate, channels
        self.code = {"S16_LE": "h", "S32_LE": "i", "FLOAT_LE": "f"}[form]
        self.file = Path(f"/dev/shm/{card}.raw")
        self.process = subprocess.Popen(["arecord", "-q", "-t", "raw", "-D", f"hw:{card},1", "-f",
                                         form, "-r", str(rate), "-c", str(channels),
                                         "--period-time", "20000", self.file])

    def stop(self):
        """Returns the first channel's samples."""
        self.process.terminate()
        self.process.wait()
        samples = array.array(self.code, self.file.read_bytes())[::self.channels]
        self.file.unlink()
        return samples

    def notes(self):
        """Stops, and returns the samples of each stretch of sound."""
        return notes_in(self.stop(), self.rate)

    def pitches(self):
        return [pitch(note, self.rate) for note in self.notes()]


def notes_in(samples, rate):
    block = rate // 200
    loud = "".join("x" if any(samples[at:at + block]) else " "
                   for at in range(0, len(samples), block)) + " "
    notes, at = [], loud.find("x")
    while at >= 0:
        end = loud.index(" ", at)
        notes.append(samples[at * block:end * block])
        at = loud.find("x", end)
    return notes


def pitch(note, rate):
    """From the rising zero crossings in the middle tenth of a second."""
    part = note[max(len(note) // 2 - rate // 20, 0):len(note) // 2 + rate // 20]
    rises = [i + a / (a - b) for i, (a, b) in enumerate(zip(part, part[1:])) if a < 0 <= b]
    return (len(rises) - 1) * rate / (rises[-1] - rises[0]) if len(rises) > 1 else 0
