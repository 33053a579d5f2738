/* Classic: the series grows by a step each round, and speeds up. */
#include "core/games/flow.h"

#define PAUSE MS(800)
#define MISTAKE_LENGTH SECONDS(1)

static struct game_terms terms(const struct rules *rules)
{
	struct game_terms terms = series_terms(&rules->classic.series);

	terms.lives = rules->classic.lives;
	return terms;
}

static usec_t note_length(const struct game *game)
{
	const struct numbers *speed_up_at = &game->rules->classic.speed_up_at;
	int tempo = 0;

	while (tempo < speed_up_at->count && game->round >= speed_up_at->item[tempo])
		tempo++;
	return game->rules->classic.note_length.item[tempo];
}

static void begin(struct game *game)
{
	series_begin(game, game->rules->classic.first_round, PAUSE);
}

static void mistake(struct game *game)
{
	game->feedback = (struct feedback){ 0 };
	game->classic.start_over = game->strict;
	if (flow_mistake(game))
		flow_enter(game, PHASE_MISTAKE, MISTAKE_LENGTH);
	else
		flow_end(game, PHASE_LOST);
}

static void try_again(struct game *game)
{
	int lives = game->lives;

	if (!game->classic.start_over) {
		flow_playback(game, PAUSE);
		return;
	}
	/* Lost lives stay lost, or a strict game could never end. */
	begin(game);
	game->lives = lives;
}

static void act(struct game *game, enum control control)
{
	if (control == CONTROL_STRICT)
		game->strict = !game->strict;
	else
		begin(game);
}

static void press(struct game *game, int pad)
{
	if (!series_answer(game, pad)) {
		mistake(game);
	} else if (game->progress == game->length) {
		game->completed++;
		if (game->round == game->terms.rounds)
			flow_end(game, PHASE_WON);
		else
			flow_enter(game, PHASE_BETWEEN, PAUSE);
	}
}

static void expire(struct game *game)
{
	if (game->phase == PHASE_PLAYBACK)
		series_advance(game, note_length(game), false);
	else if (game->phase == PHASE_RESPONSE)
		mistake(game);
	else if (game->phase == PHASE_MISTAKE)
		try_again(game);
	else
		series_round(game, game->round + 1, 0);
}

static void draw(const struct game *game, struct frame *frame)
{
	if (game->phase != PHASE_MISTAKE) {
		series_draw(game, frame);
		return;
	}
	effect_pad(game, game->sequence[game->progress], frame);
	effect_buzz(frame);
	frame_text(frame, "Er");
}

#define ALWAYS (ACCEPT(STRICT) | ACCEPT(RESET))

const struct game_type classic_game = {
	.name = "classic",
	.sign = "CL",
	.accepts = {
		[PHASE_IDLE] = ALWAYS | ACCEPT(START),
		[PHASE_PLAYBACK] = ALWAYS | ACCEPT(START),
		[PHASE_RESPONSE] = ALWAYS | ACCEPT(START),
		[PHASE_MISTAKE] = ALWAYS | ACCEPT(START),
		[PHASE_BETWEEN] = ALWAYS | ACCEPT(START),
		[PHASE_WON] = ALWAYS,
		[PHASE_LOST] = ALWAYS,
	},
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = draw,
};
