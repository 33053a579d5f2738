#include "core/cabinet/resume.h"

static bool resumes(const struct game *game)
{
	return game->terms.resumes && !game->rules->coins_per_game;
}

static int round_reached(const struct game *game)
{
	return game->round + (game->phase == PHASE_BETWEEN);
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
	overrides->given |= ended ? OVERRIDE_RESUME : 0;
}

void resume_choose(struct overrides *ours, const struct overrides *stored)
{
	if (ours->resume_round > stored->resume_round)
		ours->given |= OVERRIDE_RESUME;
}

bool resume_is_ahead(const struct overrides *overrides, const struct game *game)
{
	return resumes(game) && overrides->resume_game == game->id &&
	       overrides->resume_round > round_reached(game);
}

int resume_round(const struct overrides *overrides, const struct game *game)
{
	bool applies = resumes(game) && !game_in_progress(game) &&
		       overrides->resume_game == game->id &&
		       overrides->resume_round <= game->terms.rounds;

	return applies ? (int)overrides->resume_round : 0;
}
