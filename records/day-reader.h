/*
 * Reads the daily history, for every program. It holds one day at a time, and an index of 24 bytes
 * a day. A day that is stored more than once is read once, in its latest version.
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

struct day_reader;

/* The days to read. Dates are in days from 1970, and both ends are included. */
struct day_range {
	int64_t first, last;
	bool undated; /* also the days from a clock that was not set */
	/*
	 * Parse each line only when it is read, which halves the time. A line that is damaged then
	 * reads as an empty day, and the survey is complete only after the last day.
	 */
	bool parse_late;
};

#define ALL_DAYS ((struct day_range){ INT64_MIN, INT64_MAX, true })

/* What indexing has found out about the whole history. */
struct day_survey {
	int damaged;	/* lines that are left out, and that may belong to the range */
	int64_t latest; /* the latest date, in the range or not; 0 if there is none */
};

/*
 * Indexes the days in a state folder, and the list `recent`, which may be NULL. Sets `damaged` to
 * the number of lines that are left out. Returns NULL with errno set on failure.
 */
struct day_reader *day_reader_open(int folder, json_t *recent, int *damaged);
/*
 * The same in steps, for a program that has other work. Lines outside the range are not parsed.
 * Call day_reader_index() until it returns 0; it returns 1 if there is more, or -1 with errno set.
 */
struct day_reader *day_reader_begin(int folder, json_t *recent, struct day_range range);
int day_reader_index(struct day_reader *reader);
struct day_survey day_reader_survey(const struct day_reader *reader);
/* Does nothing with NULL. */
void day_reader_close(struct day_reader *reader);

/* Returns whether the history has this day, or a later version of it. */
bool day_reader_has(struct day_reader *reader, const struct day *day);
/*
 * Reads the day at `position`, counted from 0. Days from a clock that was not set come first, as
 * they were filed; the others follow by date. Returns 1, or 0 after the last, or -1 with errno set.
 */
int day_reader_get(struct day_reader *reader, size_t position, struct day *day);
