/* Reads the history, together with the days that are not filed yet. */
#pragma once

#include <jansson.h>

#include "records/history.h"

/* Zero it first. */
struct reader {
	struct history_db history;
	struct day *recent; /* the days that are later than the history's, in the order of dates */
	size_t recent_count;
	const char *preset; /* if set, a sum has only the games that were played under it */
	json_t *presets;    /* if set, reader_sum() gives this object a key for each preset that it
			       meets */
};

/* What a sum covers. */
enum unit {
	UNIT_PART, /* one struct day */
	UNIT_DAY,  /* one date; but each day with no clock stays apart, since its date is wrong */
	UNIT_MONTH,
	UNIT_YEAR,
};

/* Both ends are included. Days with no clock have the date 0 here. */
struct dates {
	int64_t first, last;
};

#define ALL_DATES ((struct dates){ INT32_MIN, INT32_MAX })
#define NO_DATE ((struct dates){ 0, 0 })

/* What the history knows of itself. */
struct survey {
	int64_t earliest, latest; /* dates, or 0 if it has none */
	int64_t coins, plays;
	int64_t damaged_lines; /* of days.jsonl, which its import left out */
};

/* Opens the history of a state folder. The writer waits from now until reader_close(). */
void reader_open(struct reader *reader, const char *folder);
void reader_close(struct reader *reader);
/* Returns whether the history has no restore that these records lack. */
bool reader_is_in_step(struct reader *reader, const struct records *records);
/* Adds a list of days in JSON, which may be in the history too. Call it once. */
void reader_add_recent(struct reader *reader, const json_t *days);

/* Hands over the sums in the order of dates. Returns false on a failure, or if it was stopped. */
bool reader_sum(struct reader *reader, struct dates dates, enum unit unit, day_handler *handler,
		void *context);
struct survey reader_survey(struct reader *reader);
/* Returns whether it has this day, or a later version of it. */
bool reader_has(struct reader *reader, const struct day *day);
