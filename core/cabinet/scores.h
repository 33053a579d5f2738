/* Plays, wins and scores, for each game. */
#pragma once

#include "core/games/game.h"
#include "core/records.h"

void scores_enter(struct score *score, const struct outcome *outcome);
/* Returns the plays of all games together. */
int64_t scores_plays(const struct records *records);
