"""Sound files for the tests."""

import math
import wave


def write_tone(path, hertz, seconds, rate=16000, width=2, channels=1):
    """`hertz` is a multiple of 50, so that a fiftieth of a second repeats."""
    peak = 1 << 8 * width - 2
    block = b"".join(
        round(peak * math.sin(2 * math.pi * hertz * at / rate))
        .to_bytes(width, "little", signed=True)
        * channels for at in range(rate // 50))
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(block * round(seconds * 50))
