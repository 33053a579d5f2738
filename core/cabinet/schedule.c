#include "core/cabinet/schedule.h"

/* A clock that is set back by more minutes than this was wrong, and not merely a little fast. */
#define SMALL_STEP_BACK 60
/* In the evening, a time of day that is no further ahead than this means the coming night. */
#define LONGEST_NIGHT (12 * 60)

bool schedule_has_passed(int64_t given_at, const struct hours *hours, int minute)
{
	return minute < given_at - SMALL_STEP_BACK || hours_change(hours, (int)given_at, minute);
}

void schedule_override(struct schedule *schedule, const struct hours *hours,
		       struct overrides *overrides, bool sleep, usec_t now)
{
	overrides->slept_at = overrides->woken_at = overrides->awake_until = 0;
	overrides->given |= OVERRIDE_SLEEP;
	schedule->commanded_at = now;
	if (sleep)
		schedule->command = SCHEDULE_SLEEP;
	else /* With no hours to override, `wake` only cancels a `sleep`. */
		schedule->command = hours_given(hours) ? SCHEDULE_WAKE : SCHEDULE_NO_COMMAND;
}

enum result schedule_wake_until(struct schedule *schedule, const struct hours *hours,
				struct overrides *overrides, int time)
{
	int ahead = time - schedule->minute % MINUTES_A_DAY;

	if (!schedule->minute)
		return IGNORED_NO_CLOCK;
	if (ahead <= 0 && ahead + MINUTES_A_DAY > LONGEST_NIGHT)
		return IGNORED_TIME_PASSED;
	schedule_override(schedule, hours, overrides, false, 0);
	schedule->command = SCHEDULE_NO_COMMAND;
	overrides->awake_until = schedule->minute + ahead + (ahead <= 0) * MINUTES_A_DAY;
	return ACCEPTED;
}

static int next_change(const struct schedule *schedule, const struct hours *hours,
		       const struct overrides *overrides)
{
	int from = schedule->minute;

	/* The hours decide again when a command has ended. */
	if (overrides->slept_at || overrides->woken_at)
		from = hours_change(hours, from, LAST_MINUTE);
	else if (overrides->awake_until)
		from = (int)overrides->awake_until;
	if (!from || hours_open(hours, from) == schedule->closed)
		return from;
	return hours_change(hours, from, LAST_MINUTE);
}

void schedule_update(struct schedule *schedule, const struct hours *hours,
		     struct overrides *overrides, usec_t now)
{
	int minute = schedule->minute;

	schedule->changes_at = 0;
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
	if (overrides->slept_at && schedule_has_passed(overrides->slept_at, hours, minute))
		overrides->slept_at = 0;
	if (overrides->woken_at && schedule_has_passed(overrides->woken_at, hours, minute))
		overrides->woken_at = 0;
	if (overrides->awake_until <= minute ||
	    overrides->awake_until > minute + MINUTES_A_DAY + SMALL_STEP_BACK)
		overrides->awake_until = 0;
	schedule->closed = overrides->slept_at || !(overrides->woken_at || overrides->awake_until ||
						    hours_open(hours, minute));
	schedule->changes_at = next_change(schedule, hours, overrides);
}

enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours)
{
	if (!hours_given(hours))
		return HOURS_NONE;
	if (!schedule->minute)
		return schedule->no_zone ? HOURS_NO_ZONE : HOURS_NO_CLOCK;
	return hours_open(hours, schedule->minute) ? HOURS_OPEN : HOURS_CLOSED;
}
