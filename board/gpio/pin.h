#pragma once

#include "core/base.h"

#define CHIP_NAME_SIZE 32
#define PIN_NAME_SIZE 48
#define MAX_INPUTS 4
#define INPUT_NAME_SIZE 128

enum pull {
	PULL_DEFAULT, /* an output's, unless the config names one */
	PULL_NONE,
	PULL_UP,
	PULL_DOWN,
};

/* Where something is wired. All zeros means nowhere. */
struct pin {
	bool wired;
	bool active_low;
	bool counts_pulses; /* so no edge should be lost, even in a stall */
	enum pull pull;
	int input;		   /* a USB encoder, from 1; 0 for a GPIO line */
	int direction;		   /* on an encoder: -1 or 1 for a stick, and 0 for a key */
	int line;		   /* or the code of that key or axis */
	char chip[CHIP_NAME_SIZE]; /* label, gpiochipN or device name; empty for the header */
	char role[24];		   /* what the owner calls it, for messages */
};

static inline bool pin_on_header(const struct pin *pin)
{
	return pin->wired && !pin->chip[0] && !pin->input;
}

/* As the config spells it, without its polarity. */
const char *pin_name(const struct pin *pin, char text[PIN_NAME_SIZE]);
/* Both are wired, and to one place. */
bool pin_same(const struct pin *a, const struct pin *b);
