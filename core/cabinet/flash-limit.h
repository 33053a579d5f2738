/*
 * No lamp flashes more than three times in a second (WCAG 2.3.1), however fast the player presses.
 * After its third flash, a lamp stays lit until its first flash is a second old.
 */
#pragma once

#include "core/frame.h"

#define FLASHES_PER_SECOND 3

struct flash_limit {
	/* When each of a lamp's last flashes becomes a second old, oldest first. */
	usec_t expiry[OUTPUT_COUNT][FLASHES_PER_SECOND];
	usec_t color_expiry[FLASHES_PER_SECOND]; /* the same, for colour changes of glowing pads */
};

/*
 * Limits the flashes in `frame`, given the previous frame `before`. A lamp whose last flashes all
 * began at or after `scheduled` is not limited, because the owner chooses a playback's tempo.
 */
void flash_limit_apply(struct flash_limit *limit, const struct frame *before, struct frame *frame,
		       usec_t scheduled);
