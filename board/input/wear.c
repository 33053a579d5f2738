#include "board/input/wear.h"

#define WARN_LEVEL 10
#define MAX_LEVEL 20
/*
 * Each press takes one point off. So three long bounces in a row warn, and so, in time, does a long
 * bounce in more than one press in five.
 */
#define LONG_BOUNCE_POINTS 5
/* The noise level falls by one in this time, so ten glitches an hour never warn. */
#define NOISE_DECAY_INTERVAL SECONDS(360)

static void add_to_level(struct wear_level *wear, int64_t points)
{
	wear->level = MIN(MAX(wear->level + points, 0), MAX_LEVEL);
	wear->warns = wear->level >= (wear->warns ? 1 : WARN_LEVEL);
}

void wear_update(struct wear *wear, const struct contact *contact, usec_t now)
{
	int64_t presses = contact->counts.presses - wear->seen.presses;
	int64_t decay = wear->noise.level ? (now - wear->decayed_at) / NOISE_DECAY_INTERVAL : 0;

	/* Wait for a press to settle: until then, its chatter is counted as glitches. */
	if (now < contact->due && now - contact->first_edge < SECONDS(1))
		return;
	add_to_level(&wear->bounce,
		     LONG_BOUNCE_POINTS * (contact->long_bounces - wear->long_bounces) - presses);
	if (decay || !wear->noise.level)
		wear->decayed_at = now;
	add_to_level(&wear->noise,
		     contact->counts.glitches - wear->seen.glitches - presses - decay);
	wear->seen = contact->counts;
	wear->long_bounces = contact->long_bounces;
}
