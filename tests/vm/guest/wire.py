"""Decoders for what the displays are sent, written from the datasheets."""

SEGMENTS = {"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
            "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g", "E": "adefg",
            "r": "eg", " ": "", "=": "adg"}
CHARACTERS = {sum(1 << "abcdefg".index(segment) for segment in segments): character
              for character, segments in SEGMENTS.items()}


def characters(segment_bytes):
    """Segments a to g in bits 0 to 6. Strict's three bars read as "="."""
    return "".join(CHARACTERS.get(byte & 0x7F, "?") for byte in segment_bytes)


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
