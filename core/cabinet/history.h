/* Keeps the records' days: turns to a new one, and counts the time awake. */
#pragma once

#include "core/records.h"

struct history {
	usec_t counted_until;
	usec_t awake; /* not yet in the records */
};

/* Before each event, with whether the cabinet has been awake since the one before. */
void history_pass(struct history *history, struct records *records, bool awake, usec_t now);
void history_date(struct records *records, int date, bool clock_set);
