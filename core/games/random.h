/* A seeded generator (SplitMix64). Its whole state is the number it is given. */
#pragma once

#include "core/base.h"

/* From 0 to bound - 1, evenly. */
int random_below(uint64_t *state, int bound);
/* One member of a set that is not empty, evenly. */
int random_member(uint64_t *state, uint32_t set);
