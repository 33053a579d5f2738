/* Grid: a few pads of a coloured field blink in turn. The answer is judged after its last press. */
#include "core/games/effects.h"
#include "core/games/flow.h"
#include "core/games/random.h"

#define BEATS_PER_PAD 5 /* rest, white, rest, white, rest */
#define RESULT_BEAT MS(400)

struct settings {
	int first_level, last_level;
	int wins_per_level;
	usec_t blink;
	int lives;
};
SETTINGS_FIT(struct settings);

struct state {
	bool wrong; /* a press was wrong; hidden until the answer is complete */
	struct rgb color[MAX_PADS];
};
STATE_FITS(struct state);

static const struct settings defaults = {
	.first_level = 3,
	.last_level = 7,
	.wins_per_level = 3,
	.blink = MS(200),
};

static const struct setting keys[] = {
	{ "first_level", AT(first_level), SETTING_NUMBER, 1, MAX_PADS },
	{ "last_level", AT(last_level), SETTING_NUMBER, 1, MAX_PADS },
	{ "wins_per_level", AT(wins_per_level), SETTING_NUMBER, 1, 99 },
	{ "blink", AT(blink), SETTING_DURATION, NOTE_RANGE },
	{ "lives", AT(lives), AS_LIVES },
	{ 0 },
};

static void check(void *data, struct checker *checker)
{
	const struct settings *settings = data;
	const struct rules *rules = checker->rules;
	const int *first = &settings->first_level, *last = &settings->last_level;

	if (*first > *last)
		checker->error(checker, first, last,
			       "first_level is %d, but last_level is %d; lower first_level, or "
			       "raise last_level",
			       *first, *last);
	if (checker->offered && *last > rules->pads &&
	    checker->origin(checker, &rules->pads) != ORIGIN_REFUSED)
		checker->error(checker, last, &rules->games,
			       "grid needs %d pads for its last level, but there are %d; raise "
			       "[cabinet] pads, or lower [grid] last_level",
			       *last, rules->pads);
}

static struct game_terms terms(const void *data)
{
	const struct settings *settings = data;
	int levels = settings->last_level - settings->first_level + 1;

	return (struct game_terms){ .rounds = levels * settings->wins_per_level,
				    .lives = settings->lives,
				    .endless = !settings->lives,
				    .fewest_pads = settings->last_level };
}

static int level(const struct game *game)
{
	const struct settings *settings = game->settings;

	return MIN(settings->first_level + game->completed / settings->wins_per_level,
		   settings->last_level);
}

/* Returns a random colour with one channel full and one off, so it is never near white or black. */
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
	const struct settings *settings = game->settings;
	struct state *state = (void *)game->state;
	uint32_t left;

	if (!game_in_progress(game))
		flow_begin(game);
	for (int pad = 0; pad < game->rules->pads; pad++)
		state->color[pad] = saturated_color(&game->random);
	state->wrong = false;
	flow_set_round(game, game->completed + 1, level(game));
	left = game->pads;
	for (int step = 0; step < game->length; step++) {
		game->sequence[step] = (uint8_t)random_member(&game->random, left);
		left &= ~BIT(game->sequence[step]);
	}
	flow_playback(game, settings->blink);
}

static void press(struct game *game, int pad)
{
	struct state *state = (void *)game->state;

	state->wrong |= pad != game->sequence[game->progress];
	flow_count_press(game, pad, 0);
	if (game->progress < game->length)
		return;
	if (state->wrong && !flow_mistake(game, NO_PAD))
		flow_end(game, PHASE_LOST);
	else if (!state->wrong && ++game->completed == game->terms.rounds)
		flow_end(game, PHASE_WON);
	else
		flow_enter(game, PHASE_BETWEEN, NEVER);
}

static void expire(struct game *game)
{
	const struct settings *settings = game->settings;

	if (++game->beat == BEATS_PER_PAD * game->length)
		flow_player_turn(game, 0);
	else
		game->due += settings->blink;
}

/* Draws a round's result: all pads green with a chime, or the right pads red with a buzz. */
static void draw_result(const struct game *game, struct frame *frame)
{
	if (!effect_chime(game, RESULT_BEAT, frame))
		return;
	if (game->failed) {
		for (int step = 0; step < game->length; step++)
			frame_light(frame, game->sequence[step], (struct rgb){ 255, 0, 0 });
		effect_buzz(frame);
		return;
	}
	for (int pad = 0; pad < game->rules->pads; pad++)
		frame_light(frame, pad, (struct rgb){ 0, 255, 0 });
}

static void draw(const struct game *game, struct frame *frame)
{
	const struct state *state = (const void *)game->state;

	frame_number(frame, level(game));
	frame->glowing = FIRST_BITS(game->rules->pads);
	for (int pad = 0; pad < game->rules->pads; pad++)
		frame->lamp[pad] = (struct lamp){ state->color[pad], LEVEL_RESTING };
	if (game->phase == PHASE_PLAYBACK && game->beat % BEATS_PER_PAD % 2) {
		int pad = game->sequence[game->beat / BEATS_PER_PAD];

		effect_pad(game, pad, frame);
		frame_light(frame, pad, (struct rgb){ 255, 255, 255 });
	}
	FOR_EACH_BIT(pad, effect_feedback(game, frame)) {
		frame->lit |= BIT(pad);
		frame->lamp[pad].level = LEVEL_PRESSED;
	}
	if (game->phase == PHASE_BETWEEN)
		draw_result(game, frame);
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	const struct settings *settings = game->settings;

	figures[0].name = "level";
	figures[0].number = level(game);
	figures[1].name = "wins";
	figures[1].number =
		game->completed - (level(game) - settings->first_level) * settings->wins_per_level;
}

static const char *prompt(const struct game *game)
{
	if (game->phase != PHASE_BETWEEN)
		return NULL;
	return game->failed ? "wrong_press_start" : "right_press_start";
}

const struct game_type grid_game = {
	.info = { "grid", "Gr", keys, &defaults, check, .usual_pads = 16,
		  .with_few_pads = "last_level = 4",
		  .demo = "first_level = 5\nlast_level = 5\nwins_per_level = 1",
		  .easy = "grid.wins_per_level = 1\ngrid.blink = 300ms",
		  .hard = "grid.blink = 140ms\ngrid.lives = 3" },
	.accepts = { START_AT_ANY_TIME },
	.start_keeps_score = true,
	.terms = terms,
	.act = start,
	.press = press,
	.expire = expire,
	.draw = draw,
	.figures = figures,
	.prompt = prompt,
};
