/* A seeded random number generator (SplitMix64). Its whole state is one uint64_t. */
#pragma once

#include "core/base.h"

/* Returns a uniformly distributed number from 0 to bound - 1. */
int random_below(uint64_t *state, int bound);
/* Returns the index of a randomly chosen bit of `set`, which must not be empty. */
int random_member(uint64_t *state, uint32_t set);
