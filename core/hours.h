/*
 * Opening hours. A time of day is in minutes from midnight. A "minute" alone is what the wall
 * clock shows, counted from 1970, so it has the time zone and daylight saving in it already.
 */
#pragma once

#include "core/base.h"

#define MINUTES_A_DAY 1440
#define WEEKDAYS 7
#define MAX_SPANS 4

/* One whose end is not after its start runs past midnight. */
struct span {
	int from, to;
};

/* Given with no span, it is closed all day. */
struct opening {
	int given;
	int count;
	struct span span[MAX_SPANS];
};

struct hours {
	struct opening usual;		  /* if not given, open all day */
	struct opening weekday[WEEKDAYS]; /* Monday first; if not given, as usual */
};

bool hours_given(const struct hours *hours);
bool hours_open(const struct hours *hours, int minute);
/* Whether it opens or closes after `from`, and no later than `to`. */
bool hours_change(const struct hours *hours, int from, int to);
