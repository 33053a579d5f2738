/* The light and sound that answer a counted press: while it is held, within limits. */
#pragma once

#include "core/base.h"

#define FEEDBACK_MIN MS(150)
#define FEEDBACK_MAX SECONDS(2)

struct feedback {
	uint32_t pads; /* those that may still be showing */
	uint32_t held;
	int newest; /* the one that sounds */
	usec_t until[MAX_PADS];
};

void feedback_press(struct feedback *feedback, int pad, usec_t now);
void feedback_release(struct feedback *feedback, int pad, usec_t now);
/* When the newest note ends, or `now` if it has. */
usec_t feedback_end(const struct feedback *feedback, usec_t now);
