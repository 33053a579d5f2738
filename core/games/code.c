/* Code: nothing is played back. The team finds each stage's answer in the room, and enters it. */
#include <string.h>

#include "core/games/effects.h"
#include "core/games/series.h"

#define MAX_STAGES 4
#define MISTAKE_LENGTH SECONDS(1)
#define HINT_NOTE MS(600)
#define HINT_GAP MS(200)
#define AS_STAGE SETTING_PADS, 1, MAX_PADS, "none", .secret = true

struct settings {
	struct numbers stage[MAX_STAGES];
	usec_t timeout;
	bool resume, show_key;
};
SETTINGS_FIT(struct settings);

struct state {
	bool wrong; /* a press was wrong; hidden until the stage is complete */
};
STATE_FITS(struct state);

static const struct settings defaults = { .timeout = SECONDS(5) };

static const struct setting keys[] = {
	{ "stage1", AT(stage[0]), AS_STAGE },	      { "stage2", AT(stage[1]), AS_STAGE },
	{ "stage3", AT(stage[2]), AS_STAGE },	      { "stage4", AT(stage[3]), AS_STAGE },
	{ "timeout", AT(timeout), AS_TIMEOUT },	      { "resume", AT(resume), SETTING_SWITCH },
	{ "show_key", AT(show_key), SETTING_SWITCH }, { 0 },
};

static void check(void *data, struct checker *checker)
{
	const struct numbers *stage = ((const struct settings *)data)->stage;

	if (checker->offered && !stage[0].count)
		checker->error(
			checker, stage, &checker->rules->games,
			"the game code needs its answer; set [code] stage1 to a list of pads");
	for (int i = 0; i < MAX_STAGES; i++) {
		series_check_pads(&stage[i], checker);
		if (i && stage[i].count && !stage[i - 1].count)
			checker->error(
				checker, &stage[i - 1], &stage[i],
				"stage%d is set, but stage%d is not; number the stages from 1",
				i + 1, i);
	}
}

static struct game_terms terms(const void *data)
{
	const struct settings *settings = data;
	struct game_terms terms = { .hides_answer = true,
				    .no_restart = true,
				    .first_press_counts = true,
				    .resumes = settings->resume };

	for (const struct numbers *stage = settings->stage; stage < settings->stage + MAX_STAGES;
	     stage++) {
		terms.rounds += stage->count > 0;
		terms.puzzle = puzzle_add(terms.puzzle, stage);
		for (int step = 0; step < stage->count; step++)
			terms.needed_pads |= BIT(stage->item[step]);
	}
	return terms;
}

static void begin_stage(struct game *game, int round)
{
	const struct numbers *stage = &((const struct settings *)game->settings)->stage[round - 1];

	memcpy(game->sequence, stage->item, sizeof(game->sequence));
	flow_set_round(game, round, stage->count);
	flow_player_turn(game, 0);
}

static void act(struct game *game, enum control control)
{
	if (!game_in_progress(game)) {
		flow_begin(game);
		begin_stage(game, flow_first_round(game, 1));
	}
	if (control == CONTROL_HINT)
		flow_hint(game);
	else if (control == CONTROL_SKIP)
		flow_skip(game, CHEER_LENGTH);
}

static void reject_entry(struct game *game)
{
	flow_mistake(game, NO_PAD);
	flow_enter(game, PHASE_MISTAKE, MISTAKE_LENGTH);
}

static void press(struct game *game, int pad)
{
	struct state *state = (void *)game->state;

	state->wrong = (state->wrong && game->progress) || pad != game_wanted(game);
	flow_count_press(game, pad, ((const struct settings *)game->settings)->timeout);
	if (game->progress < game->length)
		return;
	if (state->wrong)
		reject_entry(game);
	else
		flow_complete_round(game, CHEER_LENGTH);
}

static void expire(struct game *game)
{
	if (game->phase == PHASE_PLAYBACK) {
		series_advance(game, &(struct series){ .gap = HINT_GAP }, HINT_NOTE, false);
	} else if (game->phase == PHASE_RESPONSE) {
		reject_entry(game);
	} else if (game->phase == PHASE_BETWEEN) {
		begin_stage(game, game->round + 1);
	} else {
		game->progress = 0;
		game->failed = false;
		flow_player_turn(game, 0);
	}
}

static void draw(const struct game *game, struct frame *frame)
{
	series_draw_judged(game, frame);
	if (frame->is_number)
		frame_number(frame, game->progress);
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	const struct settings *settings = game->settings;
	const struct numbers *first = &settings->stage[MAX(game->resume_round, 1) - 1];

	if (settings->show_key)
		series_key_figures(game, game->length, first, first->count, figures);
}

static const char *prompt(const struct game *game)
{
	static const char *const prompts[PHASE_COUNT] = {
		[PHASE_IDLE] = "enter_code",
		[PHASE_RESPONSE] = "enter_code",
		[PHASE_BETWEEN] = "next_code",
	};

	if (game->phase == PHASE_MISTAKE)
		return game->progress < game->length ? "begin_again" : "wrong_code";
	return prompts[game->phase];
}

const struct game_type code_game = {
	.info = { "code", "Cd", keys, &defaults, check, .demo = "",
		  .sample = "stage1 = 1, 3, 2\nstage2 = 4, 1, 1, 2\nshow_key = yes",
		  .easy = "code.timeout = off",
		  .hard = "code.timeout = 2s" },
	.accepts = {
		[PHASE_IDLE] = ACCEPT(START) | ACCEPT(HINT) | ACCEPT(SKIP),
		[PHASE_PLAYBACK] = ACCEPT(SKIP),
		[PHASE_RESPONSE] = ACCEPT(HINT) | ACCEPT(SKIP),
		[PHASE_MISTAKE] = ACCEPT(HINT) | ACCEPT(SKIP),
	},
	.never_abandoned = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = draw,
	.figures = figures,
	.prompt = prompt,
};
