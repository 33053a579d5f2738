/* Finds a GPIO chip by its name in the config: a label, gpiochipN or a device name. */
#pragma once

#include "board/settings/pin.h"

#define CAUSE_SIZE 192

/* Caches the last result, since most pins share a chip. Set `header`, and zero the rest. */
struct chip_finder {
	const char *header; /* the header's chip; empty to find it by a Pi's labels */
	bool cached;
	char name[CHIP_NAME_SIZE];
	char path[32];		/* empty if the chip was not found */
	char cause[CAUSE_SIZE]; /* "cause; fix", if the chip was not found */
};

/* Returns the path of the pin's chip, or NULL with the reason in `cause`. */
const char *chip_find(struct chip_finder *finder, const struct pin *pin);
