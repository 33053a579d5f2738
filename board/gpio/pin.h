#pragma once

#include "core/base.h"

#define CHIP_NAME_SIZE 32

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
	int line;
	char chip[CHIP_NAME_SIZE]; /* label, gpiochipN or device name; empty for the header */
	char role[24];		   /* what the owner calls it, for messages */
};

static inline bool pin_on_header(const struct pin *pin)
{
	return pin->wired && !pin->chip[0];
}
