#pragma once

#include "core/games/state.h"

/* By id. There are catalog_count of them. */
extern const struct game_type *const game_types[];
