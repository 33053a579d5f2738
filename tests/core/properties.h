/* What must hold across any one input, in any game. */
#pragma once

#include "core/games/game.h"

/* Any game has a way through to a win, and a way to go wrong. */
static inline bool enough_phases(uint32_t seen)
{
	uint32_t wrong = BIT(PHASE_MISTAKE) | BIT(PHASE_LOST);

	return (seen | wrong) == FIRST_BITS(PHASE_COUNT) && (seen & wrong);
}

/* Returns the rule that was broken, or NULL. `notices` are those that the input caused. */
static inline const char *broken_rule(const struct game *before, const struct game *game,
				      const struct notices *notices, bool pad_pressed)
{
	bool counted = notices_have(notices, NOTICE_PRESS) || game->progress > before->progress;
	bool same_game = !notices_have(notices, NOTICE_STARTED) && game->phase != PHASE_IDLE;
	bool first = game->terms.first_press_counts && notices_have(notices, NOTICE_STARTED);
	bool early = before->terms.early_answer && before->phase == PHASE_PLAYBACK &&
		     before->beat == 2 * before->length - 1;

	if (early && notices_have(notices, NOTICE_MISTAKE))
		return "an early press was a mistake";
	if (before->terms.no_restart && game_in_progress(before) &&
	    before->untouched < IDLE_LIMIT && notices_have(notices, NOTICE_STARTED))
		return "a game was restarted";
	if (notices_have(notices, NOTICE_HINT) && game->lives != before->lives)
		return "a hint cost a life";
	if (game->outcome.may_be_best && (before->hints || before->helped))
		return "a helped game may set a best score";
	if (counted && ((before->phase != PHASE_RESPONSE && !early && !first) || !pad_pressed))
		return "a pad counted outside response";
	if (game->round > game->terms.rounds || game->completed > game_top_score(game))
		return "a round passed the last";
	if (game->progress > game->length)
		return "more was answered than was shown";
	if (same_game &&
	    MAX(game->completed, game->best_run) < MAX(before->completed, before->best_run))
		return "the score fell within a game";
	if (game->phase != before->phase && game->generation == before->generation)
		return "the phase changed and the generation did not";
	return NULL;
}
