#include "core/games/feedback.h"

void feedback_press(struct feedback *feedback, int pad, usec_t now)
{
	/* Drop the presses that have ended, so that drawing does not slow down during a round. */
	FOR_EACH_BIT(old, feedback->pads) {
		if (feedback->until[old] <= now)
			feedback->pads &= ~BIT(old);
	}
	feedback->pads |= BIT(pad);
	feedback->held |= BIT(pad);
	feedback->newest = pad;
	feedback->until[pad] = now + FEEDBACK_MAX;
}

void feedback_release(struct feedback *feedback, int pad, usec_t now)
{
	usec_t pressed = feedback->until[pad] - FEEDBACK_MAX;

	if (feedback->held & BIT(pad))
		feedback->until[pad] = MIN(feedback->until[pad], MAX(now, pressed + FEEDBACK_MIN));
	feedback->held &= ~BIT(pad);
}

usec_t feedback_end(const struct feedback *feedback, usec_t now)
{
	return feedback->pads ? MAX(now, feedback->until[feedback->newest]) : now;
}
