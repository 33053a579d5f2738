#include <string.h>

#include "core/games/flow.h"

void flow_enter(struct game *game, enum phase phase, usec_t timer)
{
	game->phase = phase;
	game->generation++;
	game->may_restart = false;
	game->since = feedback_end(&game->feedback, game->now);
	game->due = timer == NEVER ? NEVER : game->since + timer;
}

static void set_outcome(struct game *game, bool won)
{
	if (!game_in_progress(game))
		return;
	game->completed = MAX(game->completed, game->best_run);
	game->outcome = (struct outcome){
		.has_ended = true,
		.is_play = game->pressed,
		.won = won,
		.may_be_best = !game->pads_missing && !game->hints && !game->helped,
		.cause = game->last_mistake.cause,
		.score = game->completed,
		.mistakes = game->mistakes,
		.rounds = MAX(game->completed - game->terms.head_start, 0),
	};
}

void flow_clear(struct game *game)
{
	set_outcome(game, false);
	memset(game->sequence, 0, sizeof(game->sequence));
	memset(game->state, 0, sizeof(game->state));
	game->pads = 0;
	game->length = game->progress = game->round = game->completed = game->best_run = 0;
	game->hints = game->mistakes = game->entered.count = 0;
	game->last_mistake = (struct mistake){ 0 };
	game->helped = false;
	game->untouched = 0;
	game->lives = game->terms.lives ? game->terms.lives : -1;
	game->solved = game->failed = game->pressed = game->maybe_echo = false;
	game->feedback = (struct feedback){ 0 };
}

void flow_begin(struct game *game)
{
	flow_clear(game);
	game->pads = game->usable;
	game->pads_missing = game->pads != FIRST_BITS(game->rules->pads);
	game->interrupted = false;
	notify(&game->notices, NOTICE_STARTED, NO_PAD, 0);
}

void flow_end(struct game *game, enum phase phase)
{
	/* A game in which nobody pressed a pad is not won, even if one player is left. */
	bool won = phase == PHASE_WON && (game->pressed || game->solved);
	enum notice_type notice =
		game->solved || !game->type->wins_nothing ? NOTICE_WON : NOTICE_FINISHED;

	set_outcome(game, won && !game->solved);
	game->outcome.played_out = game->outcome.is_play && !game->solved;
	notify(&game->notices, won ? notice : NOTICE_LOST, NO_PAD, game->completed);
	flow_enter(game, won ? PHASE_WON : PHASE_LOST,
		   game->type->keeps_result ? NEVER : ENDING_GUARD);
}

void flow_solve(struct game *game)
{
	game->solved = true;
	game->interrupted = false;
	game->feedback = (struct feedback){ 0 };
	flow_end(game, PHASE_WON);
}

int flow_first_round(struct game *game, int usual)
{
	int round = MAX(usual, game->resume_round);

	game->completed = round - usual;
	game->helped = round > usual;
	return round;
}

void flow_complete_round(struct game *game, usec_t pause)
{
	game->completed++;
	game->last_mistake = (struct mistake){ 0 };
	if (game->round == game->terms.rounds)
		flow_end(game, PHASE_WON);
	else
		flow_enter(game, PHASE_BETWEEN, pause);
}

void flow_skip(struct game *game, usec_t pause)
{
	game->helped = true;
	game->failed = false;
	game->feedback = (struct feedback){ 0 };
	if (game->round == game->terms.rounds)
		flow_solve(game);
	else
		flow_complete_round(game, pause);
}

void flow_hint(struct game *game)
{
	game->hints++;
	notify(&game->notices, NOTICE_HINT, NO_PAD, 0);
	flow_playback(game, DEFAULT_PAUSE);
}

void flow_set_round(struct game *game, int round, int length)
{
	/* Strict, and a game that gives a new series for each try, do not go on to a later round.
	 */
	if (round > game->round)
		game->last_mistake = (struct mistake){ 0 };
	game->entered.count = 0;
	game->round = round;
	game->length = length;
	game->progress = 0;
	notify(&game->notices, NOTICE_ROUND, NO_PAD, round);
}

void flow_playback(struct game *game, usec_t wait)
{
	game->beat = game->progress = 0;
	game->failed = game->maybe_echo = false;
	game->feedback = (struct feedback){ 0 };
	flow_enter(game, PHASE_PLAYBACK, wait);
}

void flow_player_turn(struct game *game, usec_t timeout)
{
	game->feedback = (struct feedback){ 0 };
	flow_enter(game, PHASE_RESPONSE, timeout ? timeout : NEVER);
}

void flow_count_press(struct game *game, int pad, usec_t timeout)
{
	feedback_press(&game->feedback, pad, game->now);
	game->notes++;
	game->progress++;
	game->waited = 0;
	game->due = after(game->now, timeout);
}

bool flow_mistake(struct game *game, int out)
{
	game->failed = true;
	game->mistakes++;
	game->last_mistake =
		(struct mistake){ game->timed_out ? CAUSE_TOO_SLOW : CAUSE_WRONG, out };
	notify(&game->notices, NOTICE_MISTAKE, out, 0);
	if (out != NO_PAD)
		game->pads &= ~BIT(out);
	if (game->lives > 0)
		game->lives--;
	return game->lives != 0;
}

void flow_lose(struct game *game)
{
	game->feedback = (struct feedback){ 0 };
	flow_mistake(game, NO_PAD);
	flow_end(game, PHASE_LOST);
}
