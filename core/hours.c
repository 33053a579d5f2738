#include "core/hours.h"

#define THURSDAY 3 /* the weekday of 1 January 1970, where Monday is 0 */

bool hours_given(const struct hours *hours)
{
	bool given = hours->usual.given || hours->closed_on.count;

	for (int day = 0; day < WEEKDAYS; day++)
		given |= hours->weekday[day].given;
	return given;
}

static int day_of_year(int date)
{
	/* These years begin on 1 March, so a leap day is last. The rule holds until 2100. */
	int since_1968 = date + 671, in_cycle = since_1968 % 1461;
	int day = in_cycle - 365 * MIN(in_cycle / 365, 3), month = (5 * day + 2) / 153;

	return DAY_OF_YEAR((month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1);
}

static bool is_closed_on(const struct closures *closures, int date)
{
	for (int i = 0; i < closures->count; i++) {
		struct closure closure = closures->item[i];
		int day = closure.is_yearly ? day_of_year(date) : date;
		bool has_begun = day >= closure.first, is_over = day > closure.last;

		if (closure.first <= closure.last ? has_begun && !is_over : has_begun || !is_over)
			return true;
	}
	return false;
}

static const struct opening *opening_of(const struct hours *hours, int date)
{
	static const struct opening closed = { .given = true };
	const struct opening *own = &hours->weekday[(date + THURSDAY) % WEEKDAYS];

	if (is_closed_on(&hours->closed_on, date))
		return &closed;
	return own->given ? own : &hours->usual;
}

static int end_of(struct span span)
{
	return span.to + (span.to <= span.from) * MINUTES_A_DAY;
}

/* Returns whether the hours of `date` include `time`, which may run on into the next day. */
static bool covers(const struct hours *hours, int date, int time)
{
	const struct opening *opening = opening_of(hours, date);

	for (int i = 0; i < opening->count; i++) {
		if (time >= opening->span[i].from && time < end_of(opening->span[i]))
			return true;
	}
	return !opening->given && time < MINUTES_A_DAY;
}

int hours_month(int date)
{
	return date - day_of_year(date) % 100 + 1;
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

/* Returns the first midnight, or beginning or end of a span, that is after `minute`. */
static int next_edge(const struct hours *hours, int minute)
{
	int today = minute / MINUTES_A_DAY, next = (today + 1) * MINUTES_A_DAY;

	for (int date = today - 1; date <= today; date++) {
		const struct opening *opening = opening_of(hours, date);

		for (int i = 0; i < opening->count; i++) {
			int from = date * MINUTES_A_DAY + opening->span[i].from;
			int edge = from > minute ? from
						 : date * MINUTES_A_DAY + end_of(opening->span[i]);

			next = edge > minute ? MIN(next, edge) : next;
		}
	}
	return next;
}

int hours_change(const struct hours *hours, int from, int to)
{
	bool open = hours_open(hours, from);

	to = MIN(to, from + HOURS_HORIZON);
	for (int minute = next_edge(hours, from); minute <= to; minute = next_edge(hours, minute)) {
		if (hours_open(hours, minute) != open)
			return minute;
	}
	return 0;
}
