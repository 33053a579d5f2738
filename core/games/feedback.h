/* The light and note of a counted press. They last while the pad is held, within limits. */
#pragma once

#include "core/base.h"

#define FEEDBACK_MIN MS(150)
#define FEEDBACK_MAX SECONDS(2)

struct feedback {
	uint32_t pads; /* pads that may still be lit */
	uint32_t held;
	int newest; /* the pad whose note sounds */
	usec_t until[MAX_PADS];
};

void feedback_press(struct feedback *feedback, int pad, usec_t now);
void feedback_release(struct feedback *feedback, int pad, usec_t now);
/* Returns when the newest note ends, or `now` if it has already ended. */
usec_t feedback_end(const struct feedback *feedback, usec_t now);
