/* Converts a struct to and from JSON, by its layout (core/fields.h). */
#pragma once

#include <jansson.h>

#include "core/records.h"

/*
 * Writes the fields into `root`, except those that have a flag in `left_out`. It keeps whatever
 * else `root` holds. An item that is all zeros is written only if `root` already has an entry for
 * it. A list is written without the zeros at its end.
 */
void fields_to_json(json_t *root, const struct field_group *layout, const void *from,
		    unsigned left_out);
/* Prints one field of `item` as the text "name":value, with the value that fields_to_json() gives.
 */
void field_print(FILE *out, const struct field *field, const void *item);
/* Returns false if a value is bad. A field that is absent did not exist yet, and reads as 0. */
bool fields_from_json(const json_t *root, const struct field_group *layout, void *to);
/* These return the object or the list under `key`, and add it if there is none. */
json_t *json_child(json_t *parent, const char *key);
json_t *json_list(json_t *parent, const char *key);
/* Returns the hash of the value's compact text. */
uint64_t hash_json(const json_t *value);

/* Returns a list without the zeros at its end. */
json_t *counts_to_list(const int64_t *counts, int length);
json_t *counts_to_json(const struct counts *counts);
bool counts_from_json(const json_t *object, struct counts *counts);
