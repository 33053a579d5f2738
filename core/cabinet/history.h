/* Keeps the days in the records up to date: begins each new day, and counts the time awake. */
#pragma once

#include "core/records.h"

struct history {
	usec_t counted_until;
	usec_t awake; /* not yet in the records */
};

/* Counts the time since the last event, if the cabinet was `awake`. Call it before each event. */
void history_pass(struct history *history, struct records *records, bool awake, usec_t now);
void history_date(struct records *records, int date, bool clock_set);
/* Adds a play to today. If that has no room for another preset, a new part of the day begins. */
void history_add(struct records *records, const struct day_row *row);
