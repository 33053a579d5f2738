#include "core/hours.h"

#define THURSDAY 3 /* the weekday of 1 January 1970, where Monday is 0 */

bool hours_given(const struct hours *hours)
{
	bool given = hours->usual.given;

	for (int day = 0; day < WEEKDAYS; day++)
		given |= hours->weekday[day].given;
	return given;
}

/* Returns whether the hours of `date` include `time`, which may run on into the next day. */
static bool covers(const struct hours *hours, int date, int time)
{
	const struct opening *own = &hours->weekday[(date + THURSDAY) % WEEKDAYS];
	const struct opening *opening = own->given ? own : &hours->usual;

	for (int i = 0; i < opening->count; i++) {
		struct span span = opening->span[i];

		if (time >= span.from && time < span.to + (span.to <= span.from) * MINUTES_A_DAY)
			return true;
	}
	return !opening->given && time < MINUTES_A_DAY;
}

bool hours_open(const struct hours *hours, int minute)
{
	int date = minute / MINUTES_A_DAY, time = minute % MINUTES_A_DAY;

	return covers(hours, date, time) || covers(hours, date - 1, time + MINUTES_A_DAY);
}

int hours_date(const struct hours *hours, int minute)
{
	int date = minute / MINUTES_A_DAY;

	return date - covers(hours, date - 1, minute % MINUTES_A_DAY + MINUTES_A_DAY);
}

bool hours_change(const struct hours *hours, int from, int to)
{
	bool open = hours_open(hours, from);

	for (int minute = MIN(to, from + WEEKDAYS * MINUTES_A_DAY); minute > from; minute--) {
		if (hours_open(hours, minute) != open)
			return true;
	}
	return false;
}
