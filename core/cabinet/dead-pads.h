/* Finds a pad whose wire is broken: game after game asks for it, and it never closes. */
#pragma once

#include "core/games/state.h"

struct dead_pads {
	uint32_t asked, closed; /* in this game */
};

void dead_pads_press(struct dead_pads *dead_pads, struct records *records, int pad);
/* After each event, before the game's notices are taken. */
void dead_pads_update(struct dead_pads *dead_pads, struct records *records,
		      const struct game *game);
uint32_t dead_pads_find(const struct records *records, const struct rules *rules);
