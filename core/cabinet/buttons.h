/* Tracks which buttons are held, lost or stuck. A button that is held for too long is stuck. */
#pragma once

#include "core/rules.h"

struct buttons {
	uint32_t held, stuck;
	uint32_t lost; /* wired, but not working */
	usec_t stuck_at[BUTTON_COUNT];
	usec_t no_pad_start_until;
};

/* Marks a button as held. It becomes stuck at `stuck_at`, unless it is one of SWITCHES. */
void buttons_hold(struct buttons *buttons, int button, usec_t stuck_at);
void buttons_release(struct buttons *buttons, int button);
usec_t buttons_deadline(const struct buttons *buttons);
void buttons_expire(struct buttons *buttons, usec_t now);
/* Stops pads from acting as Start for a second, so that a late answer does not start a new game. */
void buttons_bar_pad_start(struct buttons *buttons, usec_t now);
