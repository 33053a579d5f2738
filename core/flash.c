#include "core/flash.h"

#define LAMPS FIRST_BITS(OUTPUT_WIN)

void flash_limit(struct flashes *flashes, const struct frame *before, struct frame *frame,
		 usec_t scheduled)
{
	FOR_EACH_BIT(lamp, frame->lit & ~before->lit & LAMPS) {
		usec_t *expiry = flashes->expiry[lamp];

		for (int i = 1; i < FLASHES_A_SECOND; i++)
			expiry[i - 1] = expiry[i];
		expiry[FLASHES_A_SECOND - 1] = frame->time + SECONDS(1);
	}
	FOR_EACH_BIT(lamp, before->lit & ~frame->lit & LAMPS) {
		usec_t oldest = flashes->expiry[lamp][0];

		if (oldest - SECONDS(1) >= scheduled || !frame_before(frame, oldest))
			continue;
		frame->lit |= BIT(lamp);
		if (lamp < MAX_PADS)
			frame->lamp[lamp] = before->lamp[lamp];
	}
}
