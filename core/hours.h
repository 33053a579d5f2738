/*
 * Opening hours. A time of day is in minutes from midnight. A `minute` is local wall-clock time in
 * minutes since 1970, so it already includes the time zone and daylight saving.
 */
#pragma once

#include "core/base.h"

#define MINUTES_A_DAY 1440
#define WEEKDAYS 7
#define MAX_SPANS 4
#define MAX_CLOSURES 32
/* How far ahead, in minutes, a change of the hours is looked for. */
#define HOURS_HORIZON (400 * MINUTES_A_DAY)
/* The last minute that is handled. It leaves room to add HOURS_HORIZON. */
#define LAST_MINUTE (INT32_MAX / 2)

/* An opening period, as times of day. If `to` is not after `from`, it runs past midnight. */
struct span {
	int from, to;
};

/* One day's hours. If they are given and have no span, the cabinet is closed all day. */
struct opening {
	int given;
	int count;
	struct span span[MAX_SPANS];
};

/* A run of closed days. Both ends are included. */
struct closure {
	int is_yearly;
	int first,
		last; /* dates; if yearly, each is a DAY_OF_YEAR(), and `last` may be the lower */
};

#define DAY_OF_YEAR(month, day) (100 * (month) + (day))

struct closures {
	int count;
	struct closure item[MAX_CLOSURES];
};

struct hours {
	struct opening usual;		  /* if not given, open all day */
	struct opening weekday[WEEKDAYS]; /* Monday first; if not given, `usual` applies */
	struct closures closed_on;
};

bool hours_given(const struct hours *hours);
bool hours_open(const struct hours *hours, int minute);
/* Returns the date that a minute counts for. Hours past midnight count for the day before. */
int hours_date(const struct hours *hours, int minute);
/* Returns the date on which the month of that date begins. */
int hours_month(int date);
/* Returns the first minute after `from`, up to `to`, at which the hours open or close, or 0. */
int hours_change(const struct hours *hours, int from, int to);
