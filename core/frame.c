#include "core/frame.h"

#define THREE_BARS 0x49

void frame_clear(struct frame *frame, usec_t time)
{
	*frame = (struct frame){ .digits = "  ", .time = time, .until = NEVER };
}

void frame_light(struct frame *frame, int pad, struct rgb color)
{
	frame->lit |= BIT(pad);
	frame->lamp[pad] = (struct lamp){ color, LEVEL_FULL };
}

void frame_text(struct frame *frame, const char *two_characters)
{
	frame->digits[0] = two_characters[0];
	frame->digits[1] = two_characters[1];
}

void frame_number(struct frame *frame, int64_t number)
{
	int shown = (int)MIN(number, 99);

	frame->digits[0] = (char)('0' + shown / 10);
	frame->digits[1] = (char)('0' + shown % 10);
}

bool frame_before(struct frame *frame, usec_t instant)
{
	if (frame->time >= instant)
		return false;
	frame->until = MIN(frame->until, instant);
	return true;
}

int64_t frame_beat(struct frame *frame, usec_t since, usec_t period)
{
	int64_t beat = (frame->time - since) / period;

	frame_before(frame, since + (beat + 1) * period);
	return beat;
}

uint8_t frame_glyph(char character)
{
	/* clang-format off */
	static const uint8_t glyphs[128] = {
		['0'] = 0x3f, ['1'] = 0x06, ['2'] = 0x5b, ['3'] = 0x4f, ['4'] = 0x66, ['5'] = 0x6d,
		['6'] = 0x7d, ['7'] = 0x07, ['8'] = 0x7f, ['9'] = 0x6f, ['-'] = 0x40, ['A'] = 0x77,
		['C'] = 0x39, ['E'] = 0x79, ['G'] = 0x3d, ['L'] = 0x38, ['P'] = 0x73, ['S'] = 0x6d,
		['n'] = 0x54, ['o'] = 0x5c, ['r'] = 0x50, ['t'] = 0x78,
	};
	/* clang-format on */

	return glyphs[character & 0x7f];
}

void frame_segments(const struct frame *frame, uint8_t *segments, int count)
{
	for (int i = 0; i < count; i++)
		segments[i] = frame->all_segments ? 0xff : 0;
	if (count >= 4 && (frame->lit & BIT(OUTPUT_STRICT)))
		segments[0] |= THREE_BARS;
	segments[count - 2] |= frame_glyph(frame->digits[0]);
	segments[count - 1] |= frame_glyph(frame->digits[1]);
}
