/* Detects a pad with a broken wire: game after game asks for the pad, and it is never pressed. */
#pragma once

#include "core/games/state.h"

struct dead_pads {
	uint32_t asked, closed; /* the pads asked for, and those pressed, in this game */
	bool played;		/* a real switch has closed in this game */
};

void dead_pads_press(struct dead_pads *dead_pads, struct records *records, int pad, bool remote);
/*
 * Counts the unanswered pads when a game ends. Call it after each event, before the game's notices
 * are cleared.
 */
void dead_pads_update(struct dead_pads *dead_pads, struct records *records,
		      const struct game *game);
uint32_t dead_pads_find(const struct records *records, const struct rules *rules);
