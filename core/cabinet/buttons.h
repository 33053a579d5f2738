/* Which buttons are down, and which cannot be used. One that stays down is set aside as stuck. */
#pragma once

#include "core/rules.h"

struct buttons {
	uint32_t held, stuck;
	uint32_t lost; /* wired, and not working */
	usec_t stuck_at[BUTTON_COUNT];
	usec_t no_pad_start_until;
};

/* A switch never sticks. */
void buttons_hold(struct buttons *buttons, int button, usec_t stuck_at);
void buttons_release(struct buttons *buttons, int button);
usec_t buttons_deadline(const struct buttons *buttons);
void buttons_expire(struct buttons *buttons, usec_t now);
/* As a round or a game ends, so that a late answer does not begin the next. */
void buttons_bar_pad_start(struct buttons *buttons, usec_t now);
