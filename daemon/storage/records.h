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

enum records_state {
	RECORDS_WHOLE,
	RECORDS_ABSENT,
	RECORDS_DAMAGED,
	RECORDS_NEWER,
};

struct stored_records {
	struct records records;
	struct contact_counts button[BUTTON_COUNT];
};

/* These leave the days alone; see days.h. */

/* Leaves what else `root` holds. Of the unused buttons, only those in `listed` are added. */
void records_to_json(json_t *root, const struct stored_records *stored, uint32_t listed);
/* `root` may be NULL. `stored` is changed only if they are whole. */
enum records_state records_from_json(const json_t *root, struct stored_records *stored);
/* Makes `stored` into `found`, with whatever has happened to it since it was `base`. */
void records_merge(struct stored_records *stored, const struct stored_records *found,
		   const struct stored_records *base);
