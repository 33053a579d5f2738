/* Span, after the Corsi block test: how long a series can the player repeat? */
#include "core/games/effects.h"
#include "core/games/random.h"
#include "core/games/series.h"

/* About one pad a second */
#define NOTE_LENGTH MS(700)
#define GAP MS(300)
#define MISTAKE_LENGTH SECONDS(1)

struct settings {
	int first_length, last_length;
	int tries;
};
SETTINGS_FIT(struct settings);

struct state {
	bool wrong;   /* a press was wrong; hidden until the answer is complete */
	int failures; /* at this length */
};
STATE_FITS(struct state);

static const struct settings defaults = { .first_length = 2, .last_length = 9, .tries = 2 };

static const struct setting keys[] = {
	{ "first_length", AT(first_length), AS_STEPS },
	{ "last_length", AT(last_length), AS_STEPS },
	{ "tries", AT(tries), SETTING_NUMBER, 1, 9 },
	{ 0 },
};

static void check(void *data, struct checker *checker)
{
	const struct settings *settings = data;

	if (settings->first_length > settings->last_length)
		checker->error(checker, &settings->first_length, &settings->last_length,
			       "first_length is %d, but last_length is %d; lower first_length, or "
			       "raise last_length",
			       settings->first_length, settings->last_length);
}

static struct game_terms terms(const void *data)
{
	const struct settings *settings = data;

	return (struct game_terms){ .rounds = settings->last_length - settings->first_length + 1,
				    .top_score = settings->last_length,
				    .head_start = settings->first_length - 1,
				    .hides_answer = true,
				    .no_restart = true,
				    .restart_when_idle = true,
				    .fewest_pads = 2 };
}

/* No pad comes twice in a series. If there are too few pads for that, none comes twice in a row. */
static void new_series(struct game *game, int round)
{
	int length = ((const struct settings *)game->settings)->first_length + round - 1;
	uint32_t left = game->pads;

	for (int step = 0; step < length; step++) {
		game->sequence[step] = (uint8_t)random_member(&game->random, left);
		left = (length > bit_count(game->pads) ? game->pads : left) &
		       ~BIT(game->sequence[step]);
	}
	((struct state *)game->state)->wrong = false;
	flow_set_round(game, round, length);
	flow_playback(game, DEFAULT_PAUSE);
}

static void start(struct game *game, enum control control)
{
	flow_begin(game);
	new_series(game, 1);
}

static void press(struct game *game, int pad)
{
	const struct settings *settings = game->settings;
	struct state *state = (void *)game->state;

	state->wrong |= pad != game_wanted(game);
	flow_count_press(game, pad, 0);
	if (game->progress < game->length)
		return;
	if (!state->wrong) {
		state->failures = 0;
		/* The score is the length, and flow_complete_round() adds the last one. */
		game->completed = game->length - 1;
		flow_complete_round(game, CHEER_LENGTH);
		return;
	}
	flow_mistake(game, NO_PAD);
	if (++state->failures == settings->tries)
		flow_end(game, PHASE_LOST);
	else
		flow_enter(game, PHASE_MISTAKE, MISTAKE_LENGTH);
}

static void expire(struct game *game)
{
	if (game->phase == PHASE_PLAYBACK)
		series_advance(game, &(struct series){ .gap = GAP }, NOTE_LENGTH, false);
	else
		new_series(game, game->round + (game->phase == PHASE_BETWEEN));
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	figures->name = "tries";
	figures->number = ((const struct settings *)game->settings)->tries -
			  ((const struct state *)game->state)->failures;
}

static const char *prompt(const struct game *game)
{
	if (game->phase == PHASE_MISTAKE)
		return "here_is_another";
	return game->phase == PHASE_LOST ? "your_span" : NULL;
}

const struct game_type span_game = {
	.info = { "span", "SP", keys, &defaults, check, .usual_pads = 9,
		  .demo = "first_length = 4\nlast_length = 5", .easy = "span.tries = 3",
		  .hard = "span.tries = 1" },
	.accepts = { START_AT_ANY_TIME },
	.shows_beat = true,
	.has_no_loss = true,
	.terms = terms,
	.act = start,
	.press = press,
	.expire = expire,
	.draw = series_draw_judged,
	.figures = figures,
	.prompt = prompt,
};
