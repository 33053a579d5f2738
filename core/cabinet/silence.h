/* Finds a pad whose wire is broken: game after game asks for it, and it never closes. */
#pragma once

#include "core/games/game.h"

struct silence {
	uint32_t asked, closed; /* in this game */
};

void silence_press(struct silence *silence, struct records *records, int pad);
/* After each event, before the game's notices are taken. */
void silence_follow(struct silence *silence, struct records *records, const struct game *game);
uint32_t silence_pads(const struct records *records, const struct rules *rules);
