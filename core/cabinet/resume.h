/* Remembers the round of a free game, so that play goes on after an interruption or a power cut. */
#pragma once

#include "core/games/state.h"
#include "core/presets.h"

/* Forgets progress that was made in another puzzle than any preset has now. */
void resume_fit(struct overrides *overrides, const struct rulebook *book);
/* Notes the game's round. Call it after each event, with that event's notices. */
void resume_follow(struct overrides *overrides, const struct game *game,
		   const struct notices *notices);
/* Call it before a merge. The later round wins, unless this run has had an ending or a Reset. */
void resume_choose(struct overrides *ours, const struct overrides *stored);
/* Returns whether the round to resume at is later than the game's own. */
bool resume_is_ahead(const struct overrides *overrides, const struct game *game);
/* Returns the round at which the next game would begin, or 0 if it begins as usual. */
int resume_round(const struct overrides *overrides, const struct game *game);
