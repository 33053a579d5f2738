#include "core/games/feedback.h"

void echo_press(struct echo *echo, int pad, usec_t now)
{
	/* Forget those that have ended, so that drawing costs the same late in a round. */
	FOR_EACH_BIT(old, echo->pads) {
		if (echo->until[old] <= now)
			echo->pads &= ~BIT(old);
	}
	echo->pads |= BIT(pad);
	echo->held |= BIT(pad);
	echo->newest = pad;
	echo->until[pad] = now + ECHO_LONGEST;
}

void echo_release(struct echo *echo, int pad, usec_t now)
{
	usec_t pressed = echo->until[pad] - ECHO_LONGEST;

	if (echo->held & BIT(pad))
		echo->until[pad] = MIN(echo->until[pad], MAX(now, pressed + ECHO_SHORTEST));
	echo->held &= ~BIT(pad);
}

usec_t echo_end(const struct echo *echo, usec_t now)
{
	return echo->pads ? MAX(now, echo->until[echo->newest]) : now;
}
