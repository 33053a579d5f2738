/*
 * Writes the daily history. Today is part of records.json, so that it always agrees with the
 * totals. A day that is over waits there, in the list "unfiled", until it has been appended to
 * days.jsonl. So a save costs the same however long the history is, and a power cut may file a day
 * twice; day-reader.h then counts it once, by its id.
 */
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "core/records.h"

#define DAYS_FILE "days.jsonl"
#define DAYS_VERSION 1
#define DAY_LINE_LIMIT 16384

json_t *day_to_json(const struct day *day);
bool day_from_json(const json_t *object, struct day *day);
/* Returns the date in the form 2026-12-31. */
const char *day_date(const struct day *day, char text[16]);
/* Reads a date of that form, which must be followed by the character `end`. */
bool day_parse_date(const char *text, char end, int64_t *date);

#define MINUTE_TEXT_SIZE 24
/* Returns a minute as in core/hours.h in the form 2026-12-31 23:59, or NULL for 0. */
const char *minute_text(int64_t minute, char text[MINUTE_TEXT_SIZE]);

/*
 * Brings "today" and "unfiled" up to date in the document of records.json. `today_id` is the id
 * that today had at the last call, or 0 at the first; this sets it.
 */
void days_note(json_t *document, const struct day day[RECENT_DAYS], int64_t *today_id);

/* These return -1 with errno set. */

/* Moves the document's unfiled days to days.jsonl. If there are none, checks that it could. */
int days_file(int folder, json_t *document);
/* Makes a history end with a whole line, and returns its size. `fd` is open for appending. */
off_t days_mend(int fd);
int days_append(int fd, const json_t *day);
