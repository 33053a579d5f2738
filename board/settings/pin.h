#pragma once

#include "core/base.h"

#define CHIP_NAME_SIZE 32
#define PIN_NAME_SIZE 48
#define MAX_INPUTS 4
#define INPUT_NAME_SIZE 128

enum pull {
	PULL_DEFAULT, /* for outputs, unless the config names a pull */
	PULL_NONE,
	PULL_UP,
	PULL_DOWN,
};

/* Where a button or an output is wired. All zeros means that it is not wired. */
struct pin {
	bool wired;
	bool active_low;
	bool counts_pulses; /* ask for a long queue, so that a stall loses no edge */
	enum pull pull;
	int input;		   /* the N of a USB encoder's [input N]; 0 for a GPIO line */
	int direction;		   /* on an encoder: -1 or 1 for a stick, and 0 for a key */
	int line;		   /* the line's offset, or on an encoder the key or axis code */
	char chip[CHIP_NAME_SIZE]; /* label, gpiochipN or device name; empty for the header */
	char role[24];		   /* the pin's purpose, for messages: "pad 1's lamp" */
};

static inline bool pin_on_header(const struct pin *pin)
{
	return pin->wired && !pin->chip[0] && !pin->input;
}

/* Writes the pin's name as in the config, without its polarity. Returns `text`. */
const char *pin_name(const struct pin *pin, char text[PIN_NAME_SIZE]);
/* Returns whether both pins are wired, and to the same place. */
bool pin_same(const struct pin *a, const struct pin *b);
/* Returns whether an input is pulled to its active level, as a normally closed switch needs. */
bool pin_normally_closed(const struct pin *pin);
