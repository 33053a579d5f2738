#include "core/cabinet/schedule.h"

/* An order lasts until the hours next open or close, or the clock is set back to before it. */
static void expire(int64_t *given_at, const struct hours *hours, int minute)
{
	if (*given_at && (minute < *given_at || hours_change(hours, (int)*given_at, minute)))
		*given_at = 0;
}

void schedule_review(struct schedule *schedule, const struct hours *hours, struct records *records)
{
	int minute = schedule->minute;

	if (!minute || !hours_given(hours)) {
		schedule->closed = schedule->order == ORDER_SLEEP;
		return;
	}
	if (schedule->order != ORDER_NONE) {
		records->slept_at = schedule->order == ORDER_SLEEP ? minute : 0;
		records->woken_at = schedule->order == ORDER_WAKE ? minute : 0;
		schedule->order = ORDER_NONE;
	}
	expire(&records->slept_at, hours, minute);
	expire(&records->woken_at, hours, minute);
	schedule->closed = records->slept_at || !(records->woken_at || hours_open(hours, minute));
}

enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours)
{
	if (!hours_given(hours))
		return HOURS_NONE;
	if (!schedule->minute)
		return HOURS_NO_CLOCK;
	return hours_open(hours, schedule->minute) ? HOURS_OPEN : HOURS_CLOSED;
}
