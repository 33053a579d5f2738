/* Extend: each player repeats the series from memory, and then adds a step for the next player. */
#include "core/games/effects.h"
#include "core/games/random.h"
#include "core/games/series.h"

#define NOTE_LENGTH MS(600)
#define HAND_OVER_LENGTH MS(500)
#define CHIME_NOTE MS(120)

struct settings {
	struct series series;
};
SETTINGS_FIT(struct settings);

static const struct settings defaults = { .series = { .steps = 31, .timeout = SECONDS(5) } };

static const struct setting keys[] = {
	{ "steps", AT(series.steps), AS_STEPS },
	{ "timeout", AT(series.timeout), AS_TIMEOUT },
	{ 0 },
};

static const struct series *series_of(const void *settings)
{
	return &((const struct settings *)settings)->series;
}

static struct game_terms terms(const void *settings)
{
	return series_terms(series_of(settings));
}

static void act(struct game *game, enum control control)
{
	(void)control;
	flow_begin(game);
	game->sequence[0] = (uint8_t)random_member(&game->random, game->pads);
	series_round(game, 1, DEFAULT_PAUSE);
}

static void press(struct game *game, int pad)
{
	bool adds = game->progress == game->length;

	if (adds)
		game->sequence[game->length++] = (uint8_t)pad;
	if (!series_answer(game, series_of(game->settings), pad)) {
		flow_lose(game);
	} else if (game->progress == game->terms.rounds) {
		game->completed = game->round = game->length;
		flow_end(game, PHASE_WON);
	} else if (adds) {
		game->completed = game->length;
		flow_enter(game, PHASE_BETWEEN, HAND_OVER_LENGTH);
	}
}

static void expire(struct game *game)
{
	const struct series *series = series_of(game->settings);

	if (game->phase == PHASE_PLAYBACK) {
		series_advance(game, series, NOTE_LENGTH, false);
	} else if (game->phase == PHASE_BETWEEN) {
		flow_set_round(game, game->length, game->length);
		flow_player_turn(game, series->timeout);
	} else {
		flow_lose(game);
	}
}

static void draw(const struct game *game, struct frame *frame)
{
	series_draw(game, frame);
	if (game->phase == PHASE_BETWEEN && effect_chime(game, CHIME_NOTE, frame))
		frame_light_all(frame, game->rules->color, game->rules->pads);
}

static const char *prompt(const struct game *game)
{
	if (game->phase == PHASE_RESPONSE && game->progress == game->length)
		return "add_a_step";
	return game->phase == PHASE_BETWEEN ? "next_player" : NULL;
}

const struct game_type extend_game = {
	.info = { "extend", "Ad", keys, &defaults, .demo = "steps = 5",
		  .easy = "extend.timeout = off", .hard = "extend.timeout = 2s" },
	.accepts = { START_AT_ANY_TIME },
	.wins_nothing = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = draw,
	.prompt = prompt,
};
