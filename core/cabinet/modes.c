/* The cabinet's mode, which is apart from the game's phase. */
#include "core/cabinet/parts.h"

static void enter(struct cabinet *cabinet, enum mode mode)
{
	if (mode == cabinet->mode)
		return;
	action_interrupt(cabinet);
	cabinet->mode = mode;
	cabinet->since = cabinet->marquee_since = cabinet->now;
	cabinet->sign_until = cabinet->price_until = 0;
	cabinet->service_page = 0;
	cabinet->news |= BIT(NOTICE_MODE);
}

void mode_rouse(struct cabinet *cabinet)
{
	if (cabinet->mode == MODE_SERVICE || cabinet->mode == MODE_ASLEEP)
		return;
	enter(cabinet, MODE_PLAY);
	cabinet->since = cabinet->now;
}

static void resume(struct cabinet *cabinet)
{
	enter(cabinet, cabinet->asleep ? MODE_ASLEEP : MODE_PLAY);
}

void mode_sleep(struct cabinet *cabinet, bool asleep)
{
	cabinet->asleep = asleep;
	if (cabinet->mode != MODE_SERVICE)
		resume(cabinet);
}

enum result mode_service(struct cabinet *cabinet, bool on)
{
	if (on)
		enter(cabinet, MODE_SERVICE);
	else if (cabinet->held & BIT(BUTTON(CONTROL_SERVICE)))
		return IGNORED_SWITCH_CLOSED;
	else if (cabinet->mode == MODE_SERVICE)
		resume(cabinet);
	return ACCEPTED;
}

usec_t mode_deadline(const struct cabinet *cabinet)
{
	const struct rules *rules = cabinet->rules;

	if (cabinet->mode == MODE_SELFTEST)
		return cabinet->since + rules->pads * show_selftest_step(rules);
	if (cabinet->mode == MODE_PLAY && cabinet->game.phase == PHASE_IDLE)
		return after(cabinet->since, rules->attract);
	return NEVER;
}

void mode_expire(struct cabinet *cabinet)
{
	if (cabinet->now >= mode_deadline(cabinet))
		enter(cabinet, cabinet->mode == MODE_SELFTEST ? MODE_PLAY : MODE_ATTRACT);
}
