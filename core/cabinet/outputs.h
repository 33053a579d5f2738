/* The state of the outputs that are not pads: the win, and the noise that a relay makes. */
#pragma once

#include "core/records.h"

struct outputs {
	uint32_t lost; /* the outputs that are wired and do not work */
	usec_t win_until, mistake_until;
	usec_t noisy_until; /* a relay's spark can look like a press */
};

void outputs_win(struct outputs *outputs, const struct rules *rules, struct records *records,
		 usec_t now);
void outputs_mistake(struct outputs *outputs, usec_t now);
/* Notes which outputs a frame has changed. Call it after each frame. */
void outputs_switched(struct outputs *outputs, const struct rules *rules, uint32_t changed,
		      usec_t now);
