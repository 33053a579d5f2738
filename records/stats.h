/* The figures of `stats` that come from the meters. Version 1 of the records stored these. */
#pragma once

#include <jansson.h>

#include "core/records.h"

/* Returns the records as `stats` shows them. */
json_t *stats_to_json(const struct records *records);

/*
 * Completes records that were read from a document of version 1. That had two sets of counters, and
 * each meter becomes the larger of its two. Returns false if a value is bad.
 */
bool stats_read_version_1(const json_t *root, struct records *records);
/* Removes from such a document what version 2 does not store. */
void stats_forget_version_1(json_t *root);
