#include <string.h>

#include "core/frame.h"

#define THREE_BARS 0x49

void frame_clear(struct frame *frame, usec_t time, int digits)
{
	*frame = (struct frame){
		.digits = "  ", .width = MAX(digits, 2), .time = time, .until = NEVER
	};
}

void frame_light(struct frame *frame, int pad, struct rgb color)
{
	frame->lit |= BIT(pad);
	frame->lamp[pad] = (struct lamp){ color, LEVEL_FULL };
}

void frame_light_all(struct frame *frame, const struct rgb *colors, int pads)
{
	for (int pad = 0; pad < pads; pad++)
		frame_light(frame, pad, colors[pad]);
}

void frame_sound(struct frame *frame, enum cue cue, int pitch)
{
	frame->sound = (struct sound){ cue, 0, pitch, frame->sound.serial };
}

void frame_sound_pad(struct frame *frame, int pad, int pitch)
{
	frame->sound = (struct sound){ CUE_PAD, pad, pitch, frame->sound.serial };
}

void frame_text(struct frame *frame, const char *two_characters)
{
	frame->digits[0] = two_characters[0];
	frame->digits[1] = two_characters[1];
	frame->digits[2] = '\0';
	frame->is_number = false;
}

int frame_format_number(char text[20], int64_t number)
{
	int length = 2;

	for (int64_t rest = number / 100; rest; rest /= 10)
		length++;
	text[length] = '\0';
	for (int place = length - 1; place >= 0; place--, number /= 10)
		text[place] = (char)('0' + number % 10);
	return length;
}

static void write_long_number(struct frame *frame, int64_t number)
{
	char text[20];
	int length = frame_format_number(text, number);

	if (length > frame->width) {
		length = frame->width;
		memset(text, '9', (size_t)length);
	}
	memcpy(frame->digits, text, (size_t)length);
	frame->digits[length] = '\0';
}

void frame_number(struct frame *frame, int64_t number)
{
	/* A round's number is drawn before a press's lamp is lit, so it takes the short way. */
	if (number < 100)
		frame_text(frame, (char[]){ (char)('0' + number / 10), (char)('0' + number % 10) });
	else
		write_long_number(frame, number);
	frame->is_number = true;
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

/* Returns the seven-segment shape of a character: segments a to g in bits 0 to 6. */
static uint8_t frame_glyph(char character)
{
	/* clang-format off */
	static const uint8_t glyphs[128] = {
		['0'] = 0x3f, ['1'] = 0x06, ['2'] = 0x5b, ['3'] = 0x4f, ['4'] = 0x66, ['5'] = 0x6d,
		['6'] = 0x7d, ['7'] = 0x07, ['8'] = 0x7f, ['9'] = 0x6f, ['-'] = 0x40, ['A'] = 0x77,
		['b'] = 0x7c, ['C'] = 0x39, ['c'] = 0x58, ['d'] = 0x5e, ['E'] = 0x79, ['F'] = 0x71,
		['G'] = 0x3d, ['H'] = 0x76, ['h'] = 0x74, ['I'] = 0x30, ['J'] = 0x1e, ['L'] = 0x38,
		['n'] = 0x54, ['o'] = 0x5c, ['P'] = 0x73, ['r'] = 0x50, ['S'] = 0x6d, ['t'] = 0x78,
		['U'] = 0x3e, ['u'] = 0x1c, ['y'] = 0x6e,
	};
	/* clang-format on */

	return glyphs[character & 0x7f];
}

void frame_segments(const struct frame *frame, uint8_t *segments, int count)
{
	int blanks = count - (int)strlen(frame->digits);

	for (int i = 0; i < count; i++)
		segments[i] = frame->all_segments ? 0xff
			      : i < blanks	  ? 0
						  : frame_glyph(frame->digits[i - blanks]);
	if (count >= 4 && blanks > 0 && (frame->lit & BIT(OUTPUT_STRICT)))
		segments[0] |= THREE_BARS;
}
