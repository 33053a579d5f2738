/* Arithmetic on JSON values that hold only counts, in objects and lists of any shape. */
#pragma once

#include <jansson.h>

enum operation {
	SUM_PLUS,
	SUM_MINUS, /* never below 0 */
	SUM_LARGER,
	SUM_SMALLER,
};

/*
 * Returns a new object, in which each count is the result of those at the same place in `a` and
 * `b`. A missing count is 0. With SUM_MINUS and SUM_SMALLER, the result has only the keys of `a`.
 */
json_t *sums_combine(const json_t *a, enum operation operation, const json_t *b);
/* Replaces the value under `key` by its combination with `b`. */
void sums_apply(json_t *object, const char *key, enum operation operation, const json_t *b);
/* Returns the sum of all the values of an object, apart from the one under the key `except`. */
json_t *sums_total(const json_t *object, const char *except);
