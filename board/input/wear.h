/*
 * Tells from a contact's counts whether it is wearing out. Each sign raises a level, and clean
 * presses lower it. A warning begins at one level and ends at 0, so that it does not flicker.
 */
#pragma once

#include "board/input/debounce.h"

struct wear_level {
	int64_t level;
	bool warns;
};

/* Zero it first. */
struct wear {
	struct contact_counts seen;
	int64_t long_bounces;
	usec_t decayed_at;
	struct wear_level bounce, noise;
};

void wear_update(struct wear *wear, const struct contact *contact, usec_t now);
