"""The programs that are measured, and simond's configs."""

import contextlib
import os
import socket
import subprocess
import time
from pathlib import Path

import probes
from harness import Remote
from web import ADMIN, SECRET

SIMOND, CONFIG, TONE = Remote("/tmp/control"), Path("/tmp/simon.ini"), Path("/tmp/tone.wav")
BUZZER, WEB_PORT = 20, 8080
ENVIRONMENT = {**os.environ, "NOTIFY_SOCKET": "/tmp/notify", "WATCHDOG_USEC": "8000000",
               "AUDIODEV": "plughw:Loopback", "SDL_AUDIODRIVER": "alsa"}

ONE_LONG_ROUND = (f"[classic]\nsequence = {'1,' * 49}1\nfirst_round = 50\nspeed_up_at = none\n"
                  "note_length = 50ms\ngap = 50ms\n")
NO_FILTER = ONE_LONG_ROUND + "[buttons]\nglitch = 0\n"
SIXTEEN = "[cabinet]\npads = 16\n" + "".join(
    f"[pad {n}]\nbutton = pinctrl-bcm2711:{n + 25}\nlamp = pinctrl-bcm2711:{n + 40}\n"
    for n in range(5, 17))
WITH_BUZZER = f"[buzzer]\npin = {BUZZER}\noctave = 2\n"
ON_ENCODER = "[pad 1]\nbutton = input1:BTN_TRIGGER\n"
SOUND_ASLEEP = "[audio]\nsleep_after = 100ms\n"
NETWORK = (f"[web]\nlisten = 127.0.0.1:{WEB_PORT}\nsecret = {SECRET}\nadmin_secret = {ADMIN}\n"
           "[mqtt]\nbroker = 127.0.0.1\nname = bench\n")
EVERYTHING = (WITH_BUZZER + NETWORK + f"[pad 1]\nsound = {TONE}\n"
              "[cabinet]\ncoins_per_game = 1\n[controls]\nhint = input1:BTN_TOP\ncoin = 21\n"
              "[outputs]\nturn_lamp = 9\nplaying = 10\nmistake = 11\nfault = 14\ncoin_accept = 15\n"
              "always_on = 4\ncoin_meter = 7\nround = 8\nwin = 2\n"
              "[tickets]\nmotor = 18\nnotch = 19\nper_round = 1\nleast = 1\n"
              "[hours]\nopen = 00:00-24:00\n[hotspot]\npassword = only for staff\n"
              "[classic]\nearly_answer = yes\ncheer = yes\nrestart = when-idle\nshow_key = yes\n"
              "[web]\nshow = yes\n[audio]\nguide = yes\n[preset kids]\nclassic.lives = 5\n")


@contextlib.contextmanager
def running(*command):
    with subprocess.Popen(list(map(str, command)), env=ENVIRONMENT, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def simond(config, state="/tmp/state"):
    """Gives the process, with the time that it took to be ready as `start_up`."""
    CONFIG.write_text(config)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.bind("/tmp/notify")
        probes.schedule(os.SCHED_FIFO, 30)
        began = time.monotonic()
        with running("simond", "--config", CONFIG, "--socket", SIMOND.path,
                     "--state", state) as process:
            while b"READY=1" not in notify.recv(4096):
                pass
            process.start_up = time.monotonic() - began
            probes.schedule(os.SCHED_OTHER)
            notify.close()
            os.unlink("/tmp/notify")
            time.sleep(3)
            yield process


def beside_simond(program):
    return running(program, "--config", CONFIG, "--socket", SIMOND.path)


@contextlib.contextmanager
def playing(config, state="/tmp/state"):
    """simond on the player's turn, with the network programs if the config has them."""
    with simond(config, state) as process, contextlib.ExitStack() as others:
        if NETWORK in config:
            others.enter_context(running("mosquitto"))
            for program in "simon-web", "simon-mqtt":
                others.enter_context(beside_simond(program))
        SIMOND.ask("coin")
        SIMOND.ask("start")
        time.sleep(7)
        yield process


@contextlib.contextmanager
def load():
    """Two CPU hogs, and a writer that syncs to disk."""
    writer = "while :; do dd if=/dev/zero of=/var/tmp/load bs=64k count=16 conv=fsync; done"
    with contextlib.ExitStack() as programs:
        for command in ["while :; do :; done"] * 2 + [writer]:
            programs.enter_context(running("sh", "-c", command))
        yield
