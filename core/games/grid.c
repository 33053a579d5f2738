/* Grid: a few pads of a coloured field blink in turn. The answer is judged when it is whole. */
#include "core/games/flow.h"
#include "core/games/random.h"

#define BEATS_A_PAD 5 /* rest, white, rest, white, rest */
#define RESULT_BEAT MS(400)

static struct game_terms terms(const struct rules *rules)
{
	int levels = rules->grid.last_level - rules->grid.first_level + 1;

	return (struct game_terms){ .rounds = levels * rules->grid.wins_per_level,
				    .lives = rules->grid.lives,
				    .fewest_pads = rules->grid.last_level };
}

static int level(const struct game *game)
{
	const struct rules *rules = game->rules;

	return MIN(rules->grid.first_level + game->completed / rules->grid.wins_per_level,
		   rules->grid.last_level);
}

static int wins(const struct game *game)
{
	const struct rules *rules = game->rules;

	return game->completed -
	       (level(game) - rules->grid.first_level) * rules->grid.wins_per_level;
}

/* One channel is full and one is off, so it is never near white or black. */
static struct rgb saturated_color(uint64_t *random)
{
	int full = random_below(random, 3), part = (full + 1 + random_below(random, 2)) % 3;
	uint8_t channel[3] = { 0 };

	channel[full] = 255;
	channel[part] = (uint8_t)random_below(random, 256);
	return (struct rgb){ channel[0], channel[1], channel[2] };
}

static void start(struct game *game, enum control control)
{
	uint32_t left;

	if (game->phase == PHASE_IDLE)
		flow_begin(game);
	for (int pad = 0; pad < game->rules->pads; pad++)
		game->grid.color[pad] = saturated_color(&game->random);
	game->grid.wrong = false;
	game->round = game->completed + 1;
	game->length = level(game);
	left = game->drawn_from;
	for (int step = 0; step < game->length; step++) {
		game->sequence[step] = (uint8_t)random_member(&game->random, left);
		left &= ~BIT(game->sequence[step]);
	}
	game->news |= BIT(NOTICE_ROUND);
	flow_playback(game, game->rules->grid.blink);
}

static void press(struct game *game, int pad)
{
	game->grid.wrong |= pad != game->sequence[game->progress];
	flow_count(game, pad);
	if (game->progress < game->length)
		return;
	if (game->grid.wrong && !flow_mistake(game))
		flow_end(game, PHASE_LOST);
	else if (!game->grid.wrong && ++game->completed == game->terms.rounds)
		flow_end(game, PHASE_WON);
	else
		flow_enter(game, PHASE_BETWEEN, NEVER);
}

static void expire(struct game *game)
{
	if (++game->beat == BEATS_A_PAD * game->length)
		flow_enter(game, PHASE_RESPONSE, NEVER);
	else
		game->due += game->rules->grid.blink;
}

/* Success turns the whole field green, with a chime. Failure shows the drawn pads red. */
static void draw_result(const struct game *game, struct frame *frame)
{
	if (game->failed) {
		for (int step = 0; step < game->length; step++)
			frame_light(frame, game->sequence[step], (struct rgb){ 255, 0, 0 });
		effect_buzz(frame);
		return;
	}
	for (int pad = 0; pad < game->rules->pads; pad++)
		frame_light(frame, pad, (struct rgb){ 0, 255, 0 });
	frame->tone.pitch = frame_beat(frame, game->since, RESULT_BEAT) ? 1047 : 784;
}

static void draw(const struct game *game, struct frame *frame)
{
	frame_number(frame, level(game));
	frame->glowing = FIRST_BITS(game->rules->pads);
	for (int pad = 0; pad < game->rules->pads; pad++)
		frame->lamp[pad] = (struct lamp){ game->grid.color[pad], LEVEL_RESTING };
	if (game->phase == PHASE_PLAYBACK && game->beat % BEATS_A_PAD % 2) {
		int pad = game->sequence[game->beat / BEATS_A_PAD];

		effect_pad(game, pad, frame);
		frame_light(frame, pad, (struct rgb){ 255, 255, 255 });
	}
	FOR_EACH_BIT(pad, effect_feedback(game, frame)) {
		frame->lit |= BIT(pad);
		frame->lamp[pad].level = LEVEL_PRESSED;
	}
	if (game->phase == PHASE_BETWEEN && !frame_before(frame, game->since) &&
	    frame_before(frame, game->since + 2 * RESULT_BEAT))
		draw_result(game, frame);
}

const struct game_type grid_game = {
	.name = "grid",
	.sign = "Gr",
	.accepts = {
		[PHASE_IDLE] = ACCEPT(RESET) | ACCEPT(START),
		[PHASE_PLAYBACK] = ACCEPT(RESET) | ACCEPT(START),
		[PHASE_RESPONSE] = ACCEPT(RESET) | ACCEPT(START),
		[PHASE_BETWEEN] = ACCEPT(RESET) | ACCEPT(START),
		[PHASE_WON] = ACCEPT(RESET),
		[PHASE_LOST] = ACCEPT(RESET),
	},
	.figures = { { "level", level }, { "wins", wins } },
	.terms = terms,
	.act = start,
	.press = press,
	.expire = expire,
	.draw = draw,
};
