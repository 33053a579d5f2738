#include <string.h>

#include "core/fields.h"
#include "records/sums.h"

/* Counts are nested less deeply than this. Anything deeper comes from an edited file. */
#define MOST_LEVELS 5

static json_int_t count_of(const json_t *value)
{
	return MIN(MAX(json_integer_value(value), 0), COUNTER_MAX);
}

static json_int_t calculate(json_int_t a, enum operation operation, json_int_t b)
{
	if (operation == SUM_PLUS)
		return MIN(a + b, COUNTER_MAX);
	if (operation == SUM_MINUS)
		return MAX(a - b, 0);
	return operation == SUM_LARGER ? MAX(a, b) : MIN(a, b);
}

/* NOLINTNEXTLINE(misc-no-recursion): `level` limits the depth. */
static json_t *combine(const json_t *a, enum operation operation, const json_t *b, int level)
{
	bool adds_keys = operation == SUM_PLUS || operation == SUM_LARGER;
	const json_t *shape = a || !adds_keys ? a : b;
	json_t *result;

	if (json_is_array(shape) && level < MOST_LEVELS) {
		result = json_array();
		for (size_t i = 0; i < MAX(json_array_size(a), json_array_size(b)); i++)
			json_array_append_new(
				result,
				json_integer(calculate(count_of(json_array_get(a, i)), operation,
						       count_of(json_array_get(b, i)))));
		return result;
	}
	if (level && (!json_is_object(shape) || level == MOST_LEVELS))
		return json_integer(calculate(count_of(a), operation, count_of(b)));
	result = json_object();
	json_object_update(result, (json_t *)a);
	if (adds_keys)
		json_object_update_missing(result, (json_t *)b);
	for (void *at = json_object_iter(result); at; at = json_object_iter_next(result, at)) {
		const char *key = json_object_iter_key(at);

		json_object_iter_set_new(result, at,
					 combine(json_object_get(a, key), operation,
						 json_object_get(b, key), level + 1));
	}
	return result;
}

json_t *sums_combine(const json_t *a, enum operation operation, const json_t *b)
{
	return combine(a, operation, b, 0);
}

void sums_apply(json_t *object, const char *key, enum operation operation, const json_t *b)
{
	json_object_set_new(object, key, sums_combine(json_object_get(object, key), operation, b));
}

json_t *sums_total(const json_t *object, const char *except)
{
	json_t *total = json_object(), *value;
	const char *key;

	json_object_foreach((json_t *)object, key, value) {
		json_t *before = total;

		if (except && strcmp(key, except) == 0)
			continue;
		total = sums_combine(before, SUM_PLUS, value);
		json_decref(before);
	}
	return total;
}
