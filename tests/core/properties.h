/* What must hold across any one input, in any game. */
#pragma once

#include "core/games/game.h"

/* Returns the rule that was broken, or NULL. `news` is what the input caused. */
static inline const char *broken_rule(const struct game *before, const struct game *game,
				      uint32_t news, bool pad_pressed)
{
	bool counted = news & BIT(NOTICE_PRESS) || game->progress > before->progress;
	bool same_game = !(news & BIT(NOTICE_STARTED)) && game->phase != PHASE_IDLE;

	if (counted && (before->phase != PHASE_RESPONSE || !pad_pressed))
		return "a pad counted outside response";
	if (game->round > game->terms.rounds || game->completed > game->terms.rounds)
		return "a round passed the last";
	if (game->progress > game->length)
		return "more was answered than was shown";
	if (same_game && game->completed < before->completed)
		return "completed fell within a game";
	if (game->phase != before->phase && game->generation == before->generation)
		return "the phase changed and the generation did not";
	return NULL;
}
