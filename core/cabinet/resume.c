#include "core/cabinet/resume.h"
#include "core/games/table.h"

static bool resumes(const struct game *game)
{
	return game->terms.resumes && !game->rules->coins_per_game;
}

static int round_reached(const struct game *game)
{
	return game->round + (game->phase == PHASE_BETWEEN);
}

/* The result is never 0, which stands for a puzzle that is not known. */
static int64_t puzzle_of(struct game_terms terms)
{
	return (int64_t)terms.puzzle + 1;
}

void resume_fit(struct overrides *overrides, const struct rulebook *book)
{
	int64_t id = overrides->resume_game;

	if (!overrides->resume_round || book->rules[0][0]->provisional || id >= catalog_count)
		return;
	FOR_EACH_RULES(rules, book) {
		int64_t puzzle = puzzle_of(game_types[id]->terms(&rules->settings[id]));

		/* Version 1.2 stored no puzzle, so its progress belongs to the one that is found.
		 */
		overrides->resume_puzzle =
			overrides->resume_puzzle ? overrides->resume_puzzle : puzzle;
		if (overrides->resume_puzzle == puzzle)
			return;
	}
	overrides->resume_game = overrides->resume_round = overrides->resume_puzzle = 0;
}

/* Returns whether the stored round is of this game and its puzzle. */
static bool belongs(const struct overrides *overrides, const struct game *game)
{
	return resumes(game) && overrides->resume_game == game->id &&
	       overrides->resume_puzzle == puzzle_of(game->terms);
}

void resume_follow(struct overrides *overrides, const struct game *game,
		   const struct notices *notices)
{
	bool ended = notices_have(notices, NOTICE_RESET) || game->phase == PHASE_WON ||
		     game->phase == PHASE_LOST;

	if (!ended && !(resumes(game) && game_in_progress(game)))
		return;
	overrides->resume_game = ended ? 0 : game->id;
	overrides->resume_round = ended ? 0 : round_reached(game);
	overrides->resume_puzzle = ended ? 0 : puzzle_of(game->terms);
	overrides->given |= ended ? OVERRIDE_RESUME : 0;
}

void resume_choose(struct overrides *ours, const struct overrides *stored)
{
	if (ours->resume_round > stored->resume_round)
		ours->given |= OVERRIDE_RESUME;
}

bool resume_is_ahead(const struct overrides *overrides, const struct game *game)
{
	return belongs(overrides, game) && overrides->resume_round > round_reached(game);
}

int resume_round(const struct overrides *overrides, const struct game *game)
{
	bool applies = belongs(overrides, game) && !game_in_progress(game) &&
		       overrides->resume_round <= game->terms.rounds;

	return applies ? (int)overrides->resume_round : 0;
}
