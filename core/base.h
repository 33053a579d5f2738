/* Time, limits and bit sets: the vocabulary of every layer. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Microseconds: a duration, or an instant on a clock that never runs backwards. */
typedef int64_t usec_t;

#define NEVER INT64_MAX
#define MS(n) (INT64_C(1000) * (n))
#define SECONDS(n) (INT64_C(1000000) * (n))
#define DAY SECONDS(86400)

#define MAX_PADS 16
#define MAX_STEPS 99

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define BIT(n) (UINT32_C(1) << (n))
#define FIRST_BITS(n) (BIT(n) - 1)
/* In a set of buttons or of outputs, the pads come first. */
#define PADS FIRST_BITS(MAX_PADS)

/* Visits the set bits, lowest first, at no cost for the clear ones. */
#define FOR_EACH_BIT(index, set)                                                                   \
	for (int left_ = (int)(set), (index) = 0; left_ && ((index) = __builtin_ctz(left_), true); \
	     left_ &= left_ - 1)

static inline int bit_count(uint32_t set)
{
	return __builtin_popcount(set);
}

/* When a wait that begins `now` ends. A wait of 0 is one that is switched off. */
static inline usec_t after(usec_t now, usec_t wait)
{
	return wait ? now + wait : NEVER;
}
