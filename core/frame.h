/*
 * A frame is everything the cabinet shows and sounds at one moment. It is state, not a command:
 * an output that missed some frames needs only the newest.
 */
#pragma once

#include "core/base.h"

#define MAX_ALWAYS_ON 4
#define MAX_DIGITS 8

/* Single-colour lamps and relays, as bits of frame.lit. The pads' lamps come first. */
enum output {
	OUTPUT_STRICT = MAX_PADS,
	OUTPUT_START,
	OUTPUT_WIN,
	OUTPUT_TURN,
	OUTPUT_PLAYING,
	OUTPUT_MISTAKE,
	OUTPUT_ROUND,
	OUTPUT_FAULT,
	OUTPUT_COIN_ACCEPT,
	OUTPUT_COIN_METER,
	OUTPUT_MOTOR,
	OUTPUT_ALWAYS_ON, /* the first of several outputs that the board keeps active */
	OUTPUT_COUNT = OUTPUT_ALWAYS_ON + MAX_ALWAYS_ON,
};

_Static_assert(OUTPUT_COUNT < 32, "too many outputs for a bit set");

#define CONTROL_LAMPS (BIT(OUTPUT_STRICT) | BIT(OUTPUT_START) | BIT(OUTPUT_TURN))
#define LAMPS (PADS | CONTROL_LAMPS)
/* Outputs that may drive a relay. The motor is not one: a dispenser takes a logic level. */
#define RELAYS                                                                                     \
	(BIT(OUTPUT_WIN) | BIT(OUTPUT_PLAYING) | BIT(OUTPUT_MISTAKE) | BIT(OUTPUT_FAULT) |         \
	 BIT(OUTPUT_COIN_ACCEPT) | BIT(OUTPUT_ROUND))

enum {
	LEVEL_DARK = 0,
	LEVEL_PRESSED = 40,
	LEVEL_RESTING = 150,
	LEVEL_FULL = 255,
};

struct rgb {
	uint8_t red, green, blue;
};

struct lamp {
	struct rgb color;
	uint8_t level;
};

/* Why a sound is made, so that a back end can give each its own voice. */
enum cue {
	CUE_NONE,
	CUE_PAD,
	CUE_CHIME, /* a short tune that no sound file replaces */
	CUE_ROUND,
	CUE_MISTAKE,
	CUE_WIN,
	CUE_LOSS,
	CUE_COIN,
	CUE_BEST,
	CUE_START, /* this cue and the later ones are silent without a sound file */
	CUE_ATTRACT,
	CUE_PREVIEW, /* a file that an operator wants to hear */
	CUE_COUNT,
};

struct sound {
	enum cue cue;
	int pad;	 /* for CUE_PAD */
	int pitch;	 /* in hertz; 0 is a rest */
	uint32_t serial; /* changes with each note, so that equal notes do not merge */
};

struct frame {
	uint32_t lit;
	uint32_t glowing;	    /* pads that show a colour without being lit */
	struct lamp lamp[MAX_PADS]; /* the pads, for lamps that can show colour */
	struct sound sound;
	int volume;		     /* per cent */
	char digits[MAX_DIGITS + 1]; /* two characters, or more for a number that needs them */
	int width;	/* the most characters that the display shows at once; at least 2 */
	bool is_number; /* a display may leave out a number's leading zero */
	bool all_segments;
	usec_t time;
	usec_t until; /* when the frame must next be redrawn */
};

/* Makes the frame dark, silent and blank, for a display with that many digits. */
void frame_clear(struct frame *frame, usec_t time, int digits);
void frame_light(struct frame *frame, int pad, struct rgb color);
void frame_light_all(struct frame *frame, const struct rgb *colors, int pads);
void frame_sound(struct frame *frame, enum cue cue, int pitch);
void frame_sound_pad(struct frame *frame, int pad, int pitch);
void frame_text(struct frame *frame, const char *two_characters);
/* Writes a number as two digits or more, and returns their count. */
int frame_format_number(char text[20], int64_t number);
/* Shows a number. One that is too long for the display shows as nines; a marquee can show it whole.
 */
void frame_number(struct frame *frame, int64_t number);

/*
 * Animations keep no state. They read the time through these functions, which lower frame.until so
 * that the frame is redrawn when the result changes. frame_before() returns whether the frame is
 * earlier than `instant`; frame_beat() returns the number of whole periods after `since`.
 */
bool frame_before(struct frame *frame, usec_t instant);
int64_t frame_beat(struct frame *frame, usec_t since, usec_t period);

/* Fills in the segments of `count` digits, left to right. Bit 7 is the decimal point. */
void frame_segments(const struct frame *frame, uint8_t *segments, int count);
