#include "core/games/flow.h"

void play_enter(struct game *game, enum phase phase, usec_t timer)
{
	game->phase = phase;
	game->generation++;
	game->since = echo_end(&game->echo, game->now);
	game->due = timer == NEVER ? NEVER : game->since + timer;
}

static void leave_outcome(struct game *game, bool won)
{
	if (!game_in_progress(game))
		return;
	game->outcome = (struct outcome){
		.ready = true,
		.won = won,
		.short_of_pads = game->drawn_from != FIRST_BITS(game->rules->pads),
		.score = game->completed,
	};
}

void play_clear(struct game *game)
{
	leave_outcome(game, false);
	for (int step = 0; step < MAX_STEPS; step++)
		game->sequence[step] = 0;
	game->length = game->progress = game->round = game->completed = 0;
	game->lives = game->terms.lives ? game->terms.lives : -1;
	game->solved = game->failed = false;
	game->echo = (struct echo){ 0 };
}

void play_begin(struct game *game)
{
	play_clear(game);
	game->drawn_from = game->usable;
	game->interrupted = false;
	game->news |= BIT(NEWS_STARTED);
}

void play_end(struct game *game, enum phase phase)
{
	leave_outcome(game, phase == PHASE_WON && !game->solved);
	game->news |= BIT(phase == PHASE_WON ? NEWS_WON : NEWS_LOST);
	play_enter(game, phase, game_type(game)->self_paced ? NEVER : ENDING_LENGTH);
}

void play_back(struct game *game, usec_t wait)
{
	game->beat = game->progress = 0;
	game->failed = false;
	game->echo = (struct echo){ 0 };
	play_enter(game, PHASE_PLAYBACK, wait);
}

void play_count(struct game *game, int pad)
{
	echo_press(&game->echo, pad, game->now);
	game->notes++;
	game->progress++;
	game->waited = 0;
}

bool play_mistake(struct game *game)
{
	game->failed = true;
	game->news |= BIT(NEWS_MISTAKE);
	if (game->lives > 0)
		game->lives--;
	return game->lives != 0;
}
