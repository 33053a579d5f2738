/* The records as JSON: the format of records.json, and the body of the reply to `stats`. */
#pragma once

#include <jansson.h>

#include "board/input/debounce.h"

/* A later version must go on reading every earlier one; tests/daemon/samples has one of each. */
#define RECORDS_VERSION 1

struct stored_records {
	struct records records;
	struct contact_counts button[BUTTON_COUNT];
};

/* The caller owns the result. Of the unused buttons, only those in `listed` appear. */
json_t *records_to_json(const struct stored_records *ledger, uint32_t listed);
/* Returns NULL, or what is wrong with the text; then `ledger` is left as it was. */
const char *records_parse(struct stored_records *ledger, const char *text, size_t size);
