#include "core/games/flow.h"

void flow_enter(struct game *game, enum phase phase, usec_t timer)
{
	game->phase = phase;
	game->generation++;
	game->since = feedback_end(&game->feedback, game->now);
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

void flow_clear(struct game *game)
{
	leave_outcome(game, false);
	for (int step = 0; step < MAX_STEPS; step++)
		game->sequence[step] = 0;
	game->length = game->progress = game->round = game->completed = 0;
	game->lives = game->terms.lives ? game->terms.lives : -1;
	game->solved = game->failed = false;
	game->feedback = (struct feedback){ 0 };
}

void flow_begin(struct game *game)
{
	flow_clear(game);
	game->drawn_from = game->usable;
	game->interrupted = false;
	game->news |= BIT(NOTICE_STARTED);
}

void flow_end(struct game *game, enum phase phase)
{
	leave_outcome(game, phase == PHASE_WON && !game->solved);
	game->news |= BIT(phase == PHASE_WON ? NOTICE_WON : NOTICE_LOST);
	flow_enter(game, phase, game_type(game)->self_paced ? NEVER : ENDING_LENGTH);
}

void flow_playback(struct game *game, usec_t wait)
{
	game->beat = game->progress = 0;
	game->failed = false;
	game->feedback = (struct feedback){ 0 };
	flow_enter(game, PHASE_PLAYBACK, wait);
}

void flow_count(struct game *game, int pad)
{
	feedback_press(&game->feedback, pad, game->now);
	game->notes++;
	game->progress++;
	game->waited = 0;
}

bool flow_mistake(struct game *game)
{
	game->failed = true;
	game->news |= BIT(NOTICE_MISTAKE);
	if (game->lives > 0)
		game->lives--;
	return game->lives != 0;
}
