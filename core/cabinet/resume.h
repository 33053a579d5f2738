/* Remembers the round of a free game, so that play goes on after an interruption or a power cut. */
#pragma once

#include "core/games/state.h"

/* Notes the game's round. Call it after each event, with that event's notices. */
void resume_follow(struct overrides *overrides, const struct game *game,
		   const struct notices *notices);
/* Returns the round at which the next game would begin, or 0 if it begins as usual. */
int resume_round(const struct overrides *overrides, const struct game *game);
