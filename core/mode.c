/* The cabinet's mode, which is apart from the game's phase. */
#include "core/parts.h"

void mode_enter(struct cabinet *cabinet, enum mode mode)
{
	if (mode == cabinet->mode)
		return;
	cabinet->mode = mode;
	cabinet->since = cabinet->now;
	cabinet->news |= BIT(NEWS_MODE);
}

void mode_rouse(struct cabinet *cabinet)
{
	if (cabinet->mode == MODE_SELFTEST)
		mode_enter(cabinet, MODE_PLAY);
}

usec_t mode_deadline(const struct cabinet *cabinet)
{
	const struct rules *rules = cabinet->rules;

	if (cabinet->mode == MODE_SELFTEST)
		return cabinet->since + rules->pads * show_selftest_step(rules);
	return NEVER;
}

void mode_expire(struct cabinet *cabinet)
{
	mode_enter(cabinet, MODE_PLAY);
}
