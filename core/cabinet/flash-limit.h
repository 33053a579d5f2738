/*
 * No lamp flashes more than three times in a second (WCAG 2.3.1), however fast the player's
 * fingers: after a third flash it stays lit until the first is a second old.
 */
#pragma once

#include "core/frame.h"

#define FLASHES_PER_SECOND 3

struct flash_limit {
	/* For each lamp's last flashes, oldest first: a second after it began. */
	usec_t expiry[OUTPUT_COUNT][FLASHES_PER_SECOND];
	usec_t color_expiry[FLASHES_PER_SECOND]; /* the same for new colours on the glowing pads */
};

/*
 * Makes `frame` fit to follow `before`. Flashes that all began at or after `scheduled` are left
 * alone: the tempo of a playback is the owner's choice.
 */
void flash_limit_apply(struct flash_limit *limit, const struct frame *before, struct frame *frame,
		       usec_t scheduled);
