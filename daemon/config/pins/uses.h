/* Every pin that a config has a key for, wired or not, apart from those of spare pads. */
#pragma once

#include "daemon/config/schema/keys.h"

struct pin_use {
	const struct key *key;
	int pad;
	int item; /* in a key that has several pins */
	struct pin *pin;
};

/* Moves on to the next; from a zeroed `use`, to the first. Returns false past the last. */
bool pin_use_next(const struct config *config, struct pin_use *use);

#define FOR_EACH_PIN(use, config) for (struct pin_use(use) = { 0 }; pin_use_next(config, &(use));)
