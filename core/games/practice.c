/* Practice: the player starts each round, and one wrong pad loses the game. */
#include "core/games/series.h"

#define LEAD_IN MS(500)

struct settings {
	struct series series;
	usec_t note_length;
	bool show_key;
};
SETTINGS_FIT(struct settings);

static const struct settings defaults = {
	.series = { .steps = 5, .gap = MS(150) },
	.note_length = MS(350),
};

static const struct setting keys[] = {
	{ "steps", AT(series.steps), AS_STEPS, .derived = true },
	{ "note_length", AT(note_length), SETTING_DURATION, NOTE_RANGE },
	{ "gap", AT(series.gap), AS_GAP },
	{ "timeout", AT(series.timeout), AS_TIMEOUT },
	{ "sequence", AT(series.sequence), AS_SEQUENCE },
	{ "show_key", AT(show_key), SETTING_SWITCH },
	{ 0 },
};

static void check(void *data, struct checker *checker)
{
	series_check(&((struct settings *)data)->series, checker);
}

static struct game_terms terms(const void *data)
{
	return series_terms(&((const struct settings *)data)->series);
}

static void act(struct game *game, enum control control)
{
	const struct settings *settings = game->settings;

	if (control == CONTROL_START) {
		flow_begin(game);
		series_fill(game, &settings->series);
	}
	if (control == CONTROL_REPLAY)
		flow_playback(game, LEAD_IN);
	else
		series_round(game, game->round + 1, LEAD_IN);
}

static void press(struct game *game, int pad)
{
	const struct settings *settings = game->settings;

	if (!series_answer(game, &settings->series, pad)) {
		flow_lose(game);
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
	const struct settings *settings = game->settings;

	if (game->phase == PHASE_PLAYBACK)
		series_advance(game, &settings->series, settings->note_length, true);
	else
		flow_lose(game);
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	const struct settings *settings = game->settings;

	if (settings->show_key)
		series_key_figures(game, settings->series.steps, &settings->series.sequence, 1,
				   figures);
}

static const char *prompt(const struct game *game)
{
	return game->phase == PHASE_BETWEEN ? "press_next" : NULL;
}

const struct game_type practice_game = {
	.info = { "practice", "Pr", keys, &defaults, check, .demo = "",
		  .easy = "practice.steps = 3\npractice.note_length = 600ms",
		  .hard = "practice.steps = 9\npractice.note_length = 250ms" },
	.accepts = {
		[PHASE_IDLE] = ACCEPT(START),
		[PHASE_RESPONSE] = ACCEPT(REPLAY),
		[PHASE_BETWEEN] = ACCEPT(REPLAY) | ACCEPT(NEXT),
	},
	.stand_ins = {
		{ FIRST_BITS(PHASE_COUNT), CONTROL_STRICT, CONTROL_REPLAY },
		{ BIT(PHASE_BETWEEN), CONTROL_START, CONTROL_NEXT },
		{ ~(BIT(PHASE_IDLE) | BIT(PHASE_BETWEEN)), CONTROL_START, CONTROL_RESET },
	},
	.waits_for_start = true,
	.never_abandoned = true,
	.keeps_result = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = series_draw,
	.figures = figures,
	.prompt = prompt,
};
