/* The records as JSON: the format of records.json, and the body of the reply to `stats`. */
#pragma once

#include <jansson.h>

#include "board/input/debounce.h"
#include "core/records.h"

/*
 * A later version must go on reading every earlier one; tests/released has a sample of each.
 * A new game or counter needs no new version.
 */
#define RECORDS_VERSION 1

struct stored_records {
	struct records records;
	struct contact_counts button[BUTTON_COUNT];
};

/* Leaves what else `root` holds. Of the unused buttons, only those in `listed` are added. */
void records_to_json(json_t *root, const struct stored_records *stored, uint32_t listed);
/* Returns NULL, or what is wrong with the text; then `stored` is left as it was. */
const char *records_parse(struct stored_records *stored, const char *text, size_t size);
