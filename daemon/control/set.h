/* Short ways to fill in a JSON object. */
#pragma once

#include <jansson.h>

#include "records/days.h"

static inline void set_number(json_t *object, const char *key, json_int_t number)
{
	json_object_set_new(object, key, json_integer(number));
}

/* Sets a number, or null if it is negative. */
static inline void set_optional(json_t *object, const char *key, json_int_t number)
{
	json_object_set_new(object, key, number < 0 ? json_null() : json_integer(number));
}

static inline void set_flag(json_t *object, const char *key, bool flag)
{
	json_object_set_new(object, key, json_boolean(flag));
}

/* Replaces a field by null, because it depends on stored records that have not been read. */
static inline void set_unknown(json_t *object, const char *key)
{
	json_object_set_new(object, key, json_null());
}

static inline void set_word(json_t *object, const char *key, const char *word)
{
	json_object_set_new(object, key, json_string(word));
}

/* Sets a date and time, or null for 0. */
static inline void set_minute(json_t *object, const char *key, int minute)
{
	json_object_set_new(object, key, minute_to_json(minute));
}

/* Returns a new list, which the object keeps. */
static inline json_t *add_list(json_t *object, const char *key)
{
	json_t *list = json_array();

	json_object_set_new(object, key, list);
	return list;
}

static inline json_t *color_text(struct rgb color)
{
	return json_sprintf("#%02x%02x%02x", color.red, color.green, color.blue);
}
