/* Structs of int64_t as JSON objects, by a table. */
#pragma once

#include <jansson.h>

#include "core/records.h"

/* Far more than a cabinet will count, and far less than would overflow. */
#define COUNTER_MAX (INT64_C(1) << 53)

/* A field with no name ends a table. */
struct field {
	const char *name;
	size_t offset;
	int64_t most;
	enum {
		FIELD_COUNTER,
		FIELD_MAXIMUM,
		FIELD_SETTING,
	} kind;
};

extern const struct field score_fields[];

void fields_put(json_t *object, const struct field *fields, const void *from);
/* These return false for a bad value. What is absent did not exist yet, and stays at 0. */
bool fields_take(const json_t *object, const struct field *fields, void *to);
bool fields_take_entry(const json_t *table, const char *name, const struct field *fields, void *to);
/* Makes `ours` into `found`, with whatever has happened to it since it was `base`. */
void fields_merge(const struct field *fields, void *ours, const void *found, const void *base);
/* The object under that key, which is added if need be. */
json_t *json_child(json_t *parent, const char *key);
