#include "board/input/wear.h"

#define WARNS_AT 10
#define HIGHEST 20
/* So three in a row warn, and so does one press in five for long. */
#define LONG_BOUNCE_COSTS 5
/* So ten glitches an hour are no sign of anything. */
#define FORGIVE_ONE SECONDS(360)

static void change(struct wear_level *wear, int64_t by)
{
	wear->level = MIN(MAX(wear->level + by, 0), HIGHEST);
	wear->warns = wear->level >= (wear->warns ? 1 : WARNS_AT);
}

void wear_review(struct wear *wear, const struct contact *contact, usec_t now)
{
	int64_t presses = contact->counts.presses - wear->seen.presses;
	int64_t forgiven = wear->noise.level ? (now - wear->forgiven_at) / FORGIVE_ONE : 0;

	/* The glitches of a press that has not settled yet are only its chatter. */
	if (now < contact->due && now - contact->first_edge < SECONDS(1))
		return;
	change(&wear->bounce,
	       LONG_BOUNCE_COSTS * (contact->long_bounces - wear->long_bounces) - presses);
	if (forgiven || !wear->noise.level)
		wear->forgiven_at = now;
	change(&wear->noise, contact->counts.glitches - wear->seen.glitches - presses - forgiven);
	wear->seen = contact->counts;
	wear->long_bounces = contact->long_bounces;
}
