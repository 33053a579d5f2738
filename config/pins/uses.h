/* Iterates over every pin setting of a config, wired or not. Pads above `pads` are skipped. */
#pragma once

#include "config/schema/keys.h"

struct pin_use {
	const struct key *key;
	int pad;
	int item; /* the index of the pin, in a key that has several */
	struct pin *pin;
};

/* Advances to the next pin, or to the first if `use` is zeroed. Returns false after the last. */
bool pin_use_next(const struct config *config, struct pin_use *use);

#define FOR_EACH_PIN(use, config) for (struct pin_use(use) = { 0 }; pin_use_next(config, &(use));)
