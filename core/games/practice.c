/* Practice: nothing moves on until the player says so, and one wrong pad loses. */
#include "core/games/flow.h"

#define LEAD_IN MS(500)

static struct game_terms terms(const struct rules *rules)
{
	struct game_terms terms = series_terms(&rules->practice.series);

	terms.show_key = rules->practice.show_key;
	return terms;
}

static void lose(struct game *game)
{
	game->feedback = (struct feedback){ 0 };
	flow_mistake(game);
	flow_end(game, PHASE_LOST);
}

static void act(struct game *game, enum control control)
{
	if (control == CONTROL_START)
		series_begin(game, 1, LEAD_IN);
	else if (control == CONTROL_NEXT)
		series_round(game, game->round + 1, LEAD_IN);
	else
		flow_playback(game, LEAD_IN);
}

static void press(struct game *game, int pad)
{
	if (!series_answer(game, pad)) {
		lose(game);
	} else if (game->progress == game->length) {
		game->completed = game->round;
		if (game->round == game->terms.rounds)
			flow_end(game, PHASE_WON);
		else
			flow_enter(game, PHASE_BETWEEN, NEVER);
	}
}

static void expire(struct game *game)
{
	if (game->phase == PHASE_PLAYBACK)
		series_advance(game, game->rules->practice.note_length, true);
	else
		lose(game);
}

const struct game_type practice_game = {
	.name = "practice",
	.sign = "Pr",
	.accepts = {
		[PHASE_IDLE] = ACCEPT(RESET) | ACCEPT(START),
		[PHASE_PLAYBACK] = ACCEPT(RESET),
		[PHASE_RESPONSE] = ACCEPT(RESET) | ACCEPT(REPLAY),
		[PHASE_BETWEEN] = ACCEPT(RESET) | ACCEPT(REPLAY) | ACCEPT(NEXT),
		[PHASE_WON] = ACCEPT(RESET),
		[PHASE_LOST] = ACCEPT(RESET),
	},
	.self_paced = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = series_draw,
};
