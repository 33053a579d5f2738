#pragma once

#include "core/games/state.h"

/* The types of game, indexed by id. The array has catalog_count entries. */
extern const struct game_type *const game_types[];
