/*
 * The days, as JSON. Today is part of records.json, so that it always agrees with the totals. A day
 * that is over waits there, in the list "unfiled", until it is in the history.
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

#define DAYS_VERSION 1
#define DATE_SIZE 16
#define MINUTE_TEXT_SIZE 24

/* Is given each day, or each sum of days. Returns false to stop the reading. */
typedef bool day_handler(void *context, const struct day *day);
typedef bool field_filter(const char *name);

/* Prints a day as one line of JSON. For a backup, that is far faster than making its objects. */
void day_print(FILE *out, const struct day *day);
/* Prints only the object "games", with the fields that `shows` accepts, or all if that is NULL. */
void day_print_games(FILE *out, const struct day *day, field_filter *shows);
json_t *day_to_json(const struct day *day);
bool day_from_json(const json_t *object, struct day *day);
/*
 * Brings "today" and "unfiled" up to date in the document of records.json. `today_id` is the id
 * that today had at the last call, or 0 at the first; this sets it.
 */
void days_note(json_t *document, const struct day day[RECENT_DAYS], int64_t *today_id);

/* A date is in days from 1970, and its text has the form 2026-12-31. */
const char *date_text(int64_t date, char text[DATE_SIZE]);
bool date_parse(const char *text, int64_t *date);
/* Returns a minute as in core/hours.h in the form 2026-12-31 23:59, or NULL for 0. */
const char *minute_text(int64_t minute, char text[MINUTE_TEXT_SIZE]);
/* The same as a JSON string, or null. */
json_t *minute_to_json(int64_t minute);
