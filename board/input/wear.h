/*
 * Detects a worn contact from its counts. Long bounces and glitches each raise a level, and clean
 * presses lower it. A warning starts at a high level and ends only at 0, so it does not flicker.
 */
#pragma once

#include "board/input/debounce.h"

struct wear_level {
	int64_t level;
	bool warns;
};

/* Zero this struct before use. */
struct wear {
	struct contact_counts seen; /* the contact's counts at the last update */
	int64_t long_bounces;
	usec_t decayed_at;
	struct wear_level bounce, noise;
};

void wear_update(struct wear *wear, const struct contact *contact, usec_t now);
