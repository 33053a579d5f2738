/* Finds a GPIO chip by what the owner calls it. */
#pragma once

#include "board/gpio/pin.h"

#define CAUSE_SIZE 192

/* Remembers its last answer, since most pins share a chip. Set `header`, and zero the rest. */
struct chip_finder {
	const char *header; /* the header's chip; empty to find it by a Pi's labels */
	bool cached;
	char name[CHIP_NAME_SIZE];
	char path[32];		/* empty if it was not found */
	char cause[CAUSE_SIZE]; /* why not, and the fix */
};

/* Returns the path of the pin's chip, or NULL. */
const char *chip_find(struct chip_finder *finder, const struct pin *pin);
