/* Every pin that a config has a key for, as one list. */
#pragma once

#include "daemon/config/schema/key.h"

#define MAX_USES (BUTTON_COUNT + OUTPUT_COUNT + DISPLAY_LINES)

struct pin_use {
	const struct key *key;
	int pad;
	struct pin *pin;
};

/* Returns how many it stored: all of them, wired or not, apart from those of spare pads. */
int uses_list(const struct config *config, struct pin_use uses[MAX_USES]);
