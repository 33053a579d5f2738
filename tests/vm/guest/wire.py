"""Decoders for what the displays are sent, written from the datasheets."""

import re
from pathlib import Path

from harness import run

SEGMENTS = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
            "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g", "E": "adefg",
            "r": "eg", " ": "", "=": "adg", "A": "abcefg", "C": "adef", "d": "bcdeg", "F": "aefg",
            "G": "acdef", "h": "cefg", "L": "def", "n": "ceg", "o": "cdeg", "P": "abefg",
            "t": "defg", "H": "bcefg", "I": "ef"}
CHARACTERS = {sum(1 << "abcdefg".index(segment) for segment in segments): character
              for character, segments in SEGMENTS.items()}


def characters(segment_bytes):
    """Segments a to g in bits 0 to 6. Strict's three bars read as "="."""
    return "".join(CHARACTERS.get(byte & 0x7F, "?") for byte in segment_bytes)


def latched(writes, clock, data, load):
    """The bits that were shifted in before each rise of LOAD, as strings."""
    levels, bits, words = {clock: 0, data: 0, load: 0}, "", []
    for _, line, level in writes:
        rose, levels[line] = level > levels[line], level
        if rose and line == clock:
            bits += str(levels[data])
        elif rose and line == load:
            words, bits = words + [bits], ""
    return words


def max7219(words):
    """The text and the brightness, once these words have set up a chip in any state."""
    registers = {int(word[-12:-8], 2): word[-8:] for word in words if len(word) >= 16}
    assert [int(registers[at], 2) for at in (0x9, 0xB, 0xC, 0xF)] == [0, 7, 1, 0], registers
    digits = [int(registers[at][:0:-1], 2) for at in range(8, 0, -1)]
    return characters(digits), int(registers[0xA], 2)


def ws2812(transfer, hertz):
    """The bytes that a chain takes from one SPI transfer. Times are the WS2812B's, in us."""
    step, bits = 1e6 / hertz, ""
    pulses = re.findall("(1+)(0+)", "".join(f"{byte:08b}" for byte in transfer))
    for index, (high, low) in enumerate(pulses, 1):
        bit = len(high) * step > 0.6
        assert abs(len(high) * step - (0.8 if bit else 0.4)) <= 0.15
        if index < len(pulses):
            assert abs(len(low) * step - (0.45 if bit else 0.85)) <= 0.15
        else:
            assert len(low) * step >= 280
        bits += str(int(bit))
    return [int(bits[at:at + 8], 2) for at in range(0, len(bits), 8)]


def sigrok(writes, names, decoder, annotation):
    """What one of sigrok's decoders makes of the writes. `names` has one for each line."""
    head = "".join(f"$var wire 1 {name} {name} $end\n" for name in names.values())
    start = " ".join(f"0{name}" for name in names.values())
    body = "".join(f"#{at} {level}{names[line]}\n" for at, (_, line, level) in enumerate(writes, 1))
    Path("/tmp/wire.vcd").write_text(f"$timescale 1 us $end\n{head}$enddefinitions $end\n"
                                     f"#0 {start}\n{body}#{len(writes) + 9}\n")
    result = run("sigrok-cli", "-i", "/tmp/wire.vcd", "-P", decoder, "-A", annotation)
    assert result.returncode == 0, result.stderr
    return [line.split(": ", 1)[1] for line in result.stdout.splitlines()]


def tm1637_transactions(writes, clock, data):
    levels, bits, transactions = {clock: 1, data: 1}, None, []
    for _, line, level in writes:
        changed, levels[line] = levels[line] != level, level
        if changed and line == clock and level and bits is not None:
            bits.append(levels[data])
        elif changed and line == data and levels[clock]:
            if level and bits:
                transactions.append([sum(bit << i for i, bit in enumerate(bits[at:at + 8]))
                                     for at in range(0, len(bits) - 8, 9)])
            bits = None if level else []
    return transactions


def tm1637(writes, clock, data):
    """The text and the brightness of the last whole update, or None."""
    sent = tm1637_transactions(writes, clock, data)
    for mode, digits, control in reversed(list(zip(sent, sent[1:], sent[2:]))):
        if mode == [0x40] and digits[:1] == [0xC0] and control and control[0] & 0xF8 == 0x88:
            return characters(digits[1:]), control[0] & 7
    return None
