/* The state of the outputs that are not pads: their pulses, and a relay's noise. */
#pragma once

#include "core/cabinet/pulses.h"
#include "core/rules.h"

/* A mechanical meter counts pulses of about 50 ms, up to ten a second. */
#define METER_PULSE MS(60)

struct outputs {
	uint32_t lost; /* the outputs that are wired and do not work */
	usec_t mistake_until, round_until;
	struct pulses meter;
	usec_t noisy_until; /* a relay's spark can look like a press */
};

void outputs_mistake(struct outputs *outputs, usec_t now);
void outputs_round(struct outputs *outputs, usec_t now);
/* Notes which outputs a frame has changed. Call it after each frame. */
void outputs_switched(struct outputs *outputs, const struct rules *rules, uint32_t changed,
		      usec_t now);
