/* A queue of equal pulses for an output, so that whatever it drives sees each of them. */
#pragma once

#include "core/frame.h"

struct pulses {
	usec_t since, until; /* the start of the first pulse, and the end of the last */
};

/* Adds a pulse. It begins at once, or `gap` after any that are running or waiting. */
static inline void pulses_add(struct pulses *pulses, usec_t length, usec_t gap, usec_t now)
{
	usec_t start = MAX(now, pulses->until + gap);

	if (now >= pulses->until)
		pulses->since = start;
	pulses->until = start + length;
}

static inline bool pulses_active(const struct pulses *pulses, usec_t length, usec_t gap,
				 struct frame *frame)
{
	usec_t period = length + gap;

	if (!frame_before(frame, pulses->until) || frame_before(frame, pulses->since))
		return false;
	return frame_before(
		frame, pulses->since + period * frame_beat(frame, pulses->since, period) + length);
}
