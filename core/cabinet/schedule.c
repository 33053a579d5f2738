#include "core/cabinet/schedule.h"

/* A clock that is set back by more minutes than this was wrong, and not merely a little fast. */
#define SMALL_STEP_BACK 60

/* Ends an override once the hours have opened or closed since the minute when it was given. */
static void expire(int64_t *given_at, const struct hours *hours, int minute)
{
	if (*given_at &&
	    (minute < *given_at - SMALL_STEP_BACK || hours_change(hours, (int)*given_at, minute)))
		*given_at = 0;
}

void schedule_override(struct schedule *schedule, const struct hours *hours,
		       struct overrides *overrides, bool sleep, usec_t now)
{
	overrides->slept_at = overrides->woken_at = 0;
	overrides->given |= OVERRIDE_SLEEP;
	schedule->commanded_at = now;
	if (sleep)
		schedule->command = SCHEDULE_SLEEP;
	else /* With no hours to override, `wake` only cancels a `sleep`. */
		schedule->command = hours_given(hours) ? SCHEDULE_WAKE : SCHEDULE_NO_COMMAND;
}

void schedule_update(struct schedule *schedule, const struct hours *hours,
		     struct overrides *overrides, usec_t now)
{
	int minute = schedule->minute;

	if (!minute || !hours_given(hours)) {
		schedule->closed = schedule->command == SCHEDULE_SLEEP;
		return;
	}
	if (schedule->command != SCHEDULE_NO_COMMAND) {
		int64_t given_at = minute - (now - schedule->commanded_at) / SECONDS(60);

		overrides->slept_at = schedule->command == SCHEDULE_SLEEP ? given_at : 0;
		overrides->woken_at = schedule->command == SCHEDULE_WAKE ? given_at : 0;
		schedule->command = SCHEDULE_NO_COMMAND;
	}
	expire(&overrides->slept_at, hours, minute);
	expire(&overrides->woken_at, hours, minute);
	schedule->closed =
		overrides->slept_at || !(overrides->woken_at || hours_open(hours, minute));
}

enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours)
{
	if (!hours_given(hours))
		return HOURS_NONE;
	if (!schedule->minute)
		return schedule->no_zone ? HOURS_NO_ZONE : HOURS_NO_CLOCK;
	return hours_open(hours, schedule->minute) ? HOURS_OPEN : HOURS_CLOSED;
}
