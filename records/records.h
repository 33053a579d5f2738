/* The records as JSON, without their days: the body of records.json and of a backup. */
#pragma once

#include <jansson.h>

#include "core/records.h"

/*
 * A later version must go on reading every earlier one; tests/released has a sample of each.
 * A new game or counter needs no new version.
 */
#define RECORDS_VERSION 2

/* Writes the records into `root`, and keeps whatever else it holds. */
void records_to_json(json_t *root, const struct records *records);
/* Returns RECORDS_READY, RECORDS_TOO_NEW, or RECORDS_UNREADABLE if `root` is damaged or NULL. */
enum records_state records_from_json(const json_t *root, struct records *records);
