/* Elimination: each player owns a pad, and one who misses a cue is out. */
#include "core/games/effects.h"
#include "core/games/series.h"

#define MISTAKE_LENGTH SECONDS(2)

struct settings {
	struct series series;
	usec_t join;
};
SETTINGS_FIT(struct settings);

struct state {
	int out; /* the pad eliminated by the mistake that is being shown */
	uint32_t joined;
};
STATE_FITS(struct state);

static const struct settings defaults = { .series = { .steps = 31, .timeout = SECONDS(5) } };

static const struct setting keys[] = {
	{ "steps", AT(series.steps), AS_STEPS },
	{ "timeout", AT(series.timeout), AS_TIMEOUT },
	{ "join", AT(join), SETTING_DURATION, SECONDS(1), SECONDS(60), "off" },
	{ 0 },
};

static const struct series *series_of(const void *settings)
{
	return &((const struct settings *)settings)->series;
}

static struct game_terms terms(const void *settings)
{
	struct game_terms terms = series_terms(series_of(settings));

	terms.first_press_counts = ((const struct settings *)settings)->join;
	return terms;
}

static void new_series(struct game *game)
{
	series_fill(game, series_of(game->settings));
	series_round(game, 1, DEFAULT_PAUSE);
}

/* Players join in a `response` that comes before the first round. */
static bool is_joining(const struct game *game)
{
	return game->phase == PHASE_RESPONSE && !game->round;
}

static void act(struct game *game, enum control control)
{
	usec_t join = ((const struct settings *)game->settings)->join;

	flow_begin(game);
	if (join)
		flow_player_turn(game, join);
	else
		new_series(game);
}

static void end_joining(struct game *game)
{
	uint32_t joined = ((const struct state *)game->state)->joined;

	if (bit_count(joined) < 2) {
		flow_end(game, PHASE_LOST);
		game->outcome.cause = CAUSE_TOO_FEW_PLAYERS;
		return;
	}
	game->pads = joined;
	new_series(game);
}

static void join(struct game *game, int pad)
{
	struct state *state = (void *)game->state;

	/* Joining is not an answer, so it does not make this a play. */
	game->pressed = false;
	state->joined |= BIT(pad);
	feedback_press(&game->feedback, pad, game->now);
	game->notes++;
	if (state->joined == game->pads)
		game->due = MIN(game->due, game->now + DEFAULT_PAUSE);
}

static void eliminate(struct game *game, int pad)
{
	((struct state *)game->state)->out = pad;
	game->feedback = (struct feedback){ 0 };
	flow_mistake(game, pad);
	flow_enter(game, PHASE_MISTAKE, MISTAKE_LENGTH);
}

static void press(struct game *game, int pad)
{
	if (is_joining(game)) {
		join(game, pad);
	} else if (!series_answer(game, series_of(game->settings), pad)) {
		eliminate(game, pad);
	} else if (game->progress == game->length) {
		game->completed = MAX(game->completed, game->round);
		if (game->round == game->terms.rounds)
			flow_end(game, PHASE_WON);
		else
			flow_enter(game, PHASE_BETWEEN, DEFAULT_PAUSE);
	}
}

static void expire(struct game *game)
{
	static const struct tempo tempo = DEFAULT_TEMPO;
	struct series series = *series_of(game->settings);

	series.gap = DEFAULT_GAP;
	if (game->phase == PHASE_PLAYBACK) {
		series_advance(game, &series, series_note_length(&tempo, game->round), false);
	} else if (is_joining(game)) {
		end_joining(game);
	} else if (game->phase == PHASE_RESPONSE) {
		eliminate(game, game->sequence[game->progress]);
	} else if (game->phase == PHASE_BETWEEN) {
		series_round(game, game->round + 1, 0);
	} else if (bit_count(game->pads) > 1) {
		new_series(game);
	} else {
		game->failed = false;
		flow_end(game, PHASE_WON);
	}
}

static void draw(const struct game *game, struct frame *frame)
{
	const struct state *state = (const void *)game->state;
	int out = state->out;

	if (is_joining(game)) {
		effect_feedback(game, frame);
		FOR_EACH_BIT(pad, state->joined)
			frame_light(frame, pad, game->rules->color[pad]);
		frame_text(frame, "Jn");
		return;
	}
	if (game->phase != PHASE_MISTAKE) {
		series_draw(game, frame);
		return;
	}
	frame_light(frame, out, game->rules->color[out]);
	if (frame_before(frame, game->since + MISTAKE_LENGTH / 2))
		effect_buzz(frame);
	if (out < 9)
		frame_text(frame, (char[]){ 'P', (char)('1' + out) });
	else
		frame_number(frame, out + 1);
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	figures->name = "players";
	figures->is_list = true;
	FOR_EACH_BIT(pad,
		     is_joining(game) ? ((const struct state *)game->state)->joined : game->pads)
		figures->pads.item[figures->pads.count++] = (uint8_t)pad;
}

static const char *prompt(const struct game *game)
{
	if (is_joining(game))
		return "join";
	if (game->phase == PHASE_LOST && !game->round)
		return "two_players";
	return game->phase == PHASE_MISTAKE ? "lit_pad_is_out" : NULL;
}

const struct game_type elimination_game = {
	.info = { "elimination", "EL", keys, &defaults, .demo = "steps = 5",
		  .easy = "elimination.timeout = 10s", .hard = "elimination.timeout = 2s" },
	.accepts = { START_AT_ANY_TIME },
	.wins_nothing = true,
	.pads_are_players = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = draw,
	.figures = figures,
	.prompt = prompt,
};
