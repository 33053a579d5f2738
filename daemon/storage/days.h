/*
 * The daily history. Today is part of records.json, so it and the totals always agree. A day that
 * is over is appended to days.jsonl before records.json forgets it, so a save costs the same
 * however long the history is. A day may therefore be filed twice; its id tells.
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

#define DAYS_FILE "days.jsonl"
#define DAYS_VERSION 1
/* For that file and for a backup: a century of busy days. */
#define HISTORY_LIMIT (32 << 20)

json_t *day_to_json(const struct day *day);
bool day_from_json(const json_t *object, struct day *day);
/* Adds the counts of another part of the same day. */
void day_add(struct day *day, const struct day *part);
/* As 2026-12-31. */
const char *day_date(const struct day *day, char text[16]);

/* Appends and syncs those of a list that have counts and are not there. As file_append(). */
int days_file(int folder, const json_t *days);
