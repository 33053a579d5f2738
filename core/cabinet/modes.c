#include "core/cabinet/modes.h"

#define SELFTEST_LONGEST MS(2400)

static void enter(struct modes *modes, enum mode mode, usec_t now, struct notices *notices)
{
	if (mode == modes->mode)
		return;
	modes->mode = mode;
	modes->since = now;
	if (mode != MODE_ATTRACT)
		modes->used_at = now;
	notify(notices, NOTICE_MODE, NO_PAD, (int)mode);
}

static enum mode resting_mode(const struct modes *modes)
{
	if (modes->loading)
		return MODE_LOADING;
	if (modes->disabled)
		return MODE_DISABLED;
	return modes->asleep ? MODE_ASLEEP : MODE_PLAY;
}

void modes_init(struct modes *modes, usec_t now)
{
	*modes = (struct modes){ .mode = MODE_LOADING, .loading = true, .since = now };
}

void modes_end_loading(struct modes *modes, usec_t now, struct notices *notices)
{
	modes->loading = false;
	if (modes->mode == MODE_LOADING)
		enter(modes, modes_allow_play(modes) ? MODE_SELFTEST : resting_mode(modes), now,
		      notices);
}

bool modes_allow_play(const struct modes *modes)
{
	return modes->mode != MODE_SERVICE && resting_mode(modes) == MODE_PLAY;
}

void modes_use(struct modes *modes, usec_t now, struct notices *notices)
{
	if (modes_allow_play(modes))
		enter(modes, MODE_PLAY, now, notices);
	modes->used_at = now;
}

void modes_sleep(struct modes *modes, bool asleep, usec_t now, struct notices *notices)
{
	modes->asleep = asleep;
	if (modes->mode != MODE_SERVICE)
		enter(modes, resting_mode(modes), now, notices);
}

void modes_disable(struct modes *modes, bool disabled, usec_t now, struct notices *notices)
{
	if (disabled == modes->disabled)
		return;
	modes->disabled = disabled;
	modes_sleep(modes, modes->asleep, now, notices);
}

void modes_service(struct modes *modes, bool on, usec_t now, struct notices *notices)
{
	if (on)
		enter(modes, MODE_SERVICE, now, notices);
	else if (modes->mode == MODE_SERVICE)
		enter(modes, resting_mode(modes), now, notices);
}

usec_t modes_selftest_step(const struct rules *rules)
{
	return MIN(MS(400), SELFTEST_LONGEST / rules->pads);
}

usec_t modes_deadline(const struct modes *modes, const struct rules *rules, enum phase phase)
{
	if (modes->mode == MODE_SELFTEST)
		return modes->since + rules->pads * modes_selftest_step(rules);
	if (modes->mode == MODE_PLAY && phase == PHASE_IDLE)
		return after(modes->used_at, rules->attract);
	return NEVER;
}

void modes_expire(struct modes *modes, const struct rules *rules, enum phase phase, usec_t now,
		  struct notices *notices)
{
	if (now >= modes_deadline(modes, rules, phase))
		enter(modes, modes->mode == MODE_SELFTEST ? MODE_PLAY : MODE_ATTRACT, now, notices);
}
