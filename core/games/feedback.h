/* The light and sound that answer a counted press: while it is held, within limits. */
#pragma once

#include "core/base.h"

#define ECHO_SHORTEST MS(150)
#define ECHO_LONGEST SECONDS(2)

struct echo {
	uint32_t pads; /* those that may still be showing */
	uint32_t held;
	int newest; /* the one that sounds */
	usec_t until[MAX_PADS];
};

void echo_press(struct echo *echo, int pad, usec_t now);
void echo_release(struct echo *echo, int pad, usec_t now);
/* When the newest note ends, or `now` if it has. */
usec_t echo_end(const struct echo *echo, usec_t now);
