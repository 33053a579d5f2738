/*
 * Opening hours. A time of day is in minutes from midnight. A `minute` is local wall-clock time in
 * minutes since 1970, so it already includes the time zone and daylight saving.
 */
#pragma once

#include "core/base.h"

#define MINUTES_A_DAY 1440
#define WEEKDAYS 7
#define MAX_SPANS 4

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

struct hours {
	struct opening usual;		  /* if not given, open all day */
	struct opening weekday[WEEKDAYS]; /* Monday first; if not given, `usual` applies */
};

bool hours_given(const struct hours *hours);
bool hours_open(const struct hours *hours, int minute);
/* Returns the date that a minute counts for. Hours past midnight count for the day before. */
int hours_date(const struct hours *hours, int minute);
/* Returns whether the cabinet opens or closes after minute `from`, and no later than `to`. */
bool hours_change(const struct hours *hours, int from, int to);
