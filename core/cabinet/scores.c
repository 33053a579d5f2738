#include "core/cabinet/scores.h"

void scores_enter(struct score *score, const struct outcome *outcome)
{
	score->plays++;
	score->wins += outcome->won;
	score->points += outcome->score;
	if (outcome->may_be_best)
		score->best = MAX(score->best, outcome->score);
}

int64_t scores_plays(const struct records *records)
{
	int64_t plays = 0;

	for (int id = 0; id < MAX_GAMES; id++)
		plays += records->game[id].plays;
	return plays;
}
