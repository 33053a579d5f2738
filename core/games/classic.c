/* Classic: the series grows by a step each round, and speeds up. */
#include "core/games/effects.h"
#include "core/games/series.h"

#define MISTAKE_LENGTH SECONDS(1)

enum answer {
	ANSWER_FORWARD,
	ANSWER_REVERSE,
};

enum restart {
	RESTART_NO,
	RESTART_YES,
	RESTART_WHEN_IDLE,
};

struct settings {
	struct series series;
	struct tempo tempo;
	int first_round;
	struct numbers lengths; /* of each round; if empty, round N has N steps */
	int answer;
	int lives;
	int restart;
	usec_t repeat;
	bool strict, reveal, early_answer, show_key, cheer, resume;
};
SETTINGS_FIT(struct settings);

static const struct settings defaults = {
	.series = { .steps = 20, .gap = DEFAULT_GAP },
	.tempo = DEFAULT_TEMPO,
	.first_round = 1,
	.reveal = true,
	.early_answer = true,
	.restart = RESTART_YES,
};

static const char *answer_name(int index)
{
	return (const char *[]){
		[ANSWER_FORWARD] = "forward", [ANSWER_REVERSE] = "reverse", NULL
	}[index];
}

static const char *restart_name(int index)
{
	return index ? NULL : "when-idle";
}

static const struct setting keys[] = {
	{ "steps", AT(series.steps), AS_STEPS, .derived = true },
	{ "first_round", AT(first_round), AS_STEPS },
	{ "strict", AT(strict), SETTING_SWITCH },
	{ "lives", AT(lives), AS_LIVES },
	{ "timeout", AT(series.timeout), AS_TIMEOUT },
	{ "speed_up_at", AT(tempo.speed_up_at), SETTING_NUMBERS, 2, MAX_STEPS, "none" },
	{ "note_length", AT(tempo.note_length), SETTING_DURATIONS, NOTE_RANGE, .derived = true },
	{ "gap", AT(series.gap), AS_GAP },
	{ "sequence", AT(series.sequence), AS_SEQUENCE },
	{ "lengths", AT(lengths), SETTING_NUMBERS, 1, MAX_STEPS, "growing" },
	{ "answer", AT(answer), SETTING_CHOICE, .choice = answer_name },
	{ "reveal", AT(reveal), SETTING_SWITCH },
	{ "restart", AT(restart), SETTING_SWITCH_OR, .choice = restart_name },
	{ "early_answer", AT(early_answer), SETTING_SWITCH },
	{ "cheer", AT(cheer), SETTING_SWITCH },
	{ "repeat", AT(repeat), SETTING_DURATION, SECONDS(1), DAY, "off" },
	{ "resume", AT(resume), SETTING_SWITCH },
	{ "show_key", AT(show_key), SETTING_SWITCH },
	{ 0 },
};

static void check_tempo(struct tempo *tempo, struct checker *checker)
{
	const struct numbers *rounds = &tempo->speed_up_at;
	struct durations *notes = &tempo->note_length;

	for (int i = 1; i < rounds->count; i++) {
		if (rounds->item[i] <= rounds->item[i - 1]) {
			checker->error(checker, rounds, rounds,
				       "round %d follows round %d; write them in rising order",
				       rounds->item[i], rounds->item[i - 1]);
			return;
		}
	}
	if (notes->count == 1 && rounds->count < MAX_TEMPOS && notes->item[rounds->count])
		notes->count = rounds->count + 1;
	if (rounds->count && notes->count != rounds->count + 1)
		checker->error(checker, rounds, notes,
			       "speed_up_at has %d rounds and note_length %d lengths; write one "
			       "more length than rounds (up to %d), or speed_up_at = none",
			       rounds->count, notes->count, MAX_TEMPOS);
	notes->count = MIN(notes->count, rounds->count + 1);
	for (int i = notes->count; i < MAX_TEMPOS; i++)
		notes->item[i] = 0;
}

/* Checks `lengths` against the other settings, and sets `steps` to the longest round. */
static void check_lengths(struct settings *settings, struct checker *checker)
{
	const struct numbers *lengths = &settings->lengths;
	int longest = 0;

	for (int i = 0; i < lengths->count; i++)
		longest = MAX(longest, lengths->item[i]);
	if (checker->origin(checker, &settings->series.steps) == ORIGIN_GIVEN &&
	    settings->series.steps != longest)
		checker->error(checker, lengths, &settings->series.steps,
			       "the longest of lengths is %d, but steps is %d; remove steps",
			       longest, settings->series.steps);
	else if (settings->series.sequence.count && settings->series.sequence.count < longest)
		checker->error(checker, lengths, &settings->series.sequence,
			       "the sequence has %d steps, but a round has %d; lengthen the "
			       "sequence, or lower lengths",
			       settings->series.sequence.count, longest);
	if (settings->first_round > lengths->count)
		checker->error(checker, lengths, &settings->first_round,
			       "first_round is %d, but lengths has %d rounds; remove first_round",
			       settings->first_round, lengths->count);
	settings->series.steps = longest;
}

static void check(void *data, struct checker *checker)
{
	struct settings *settings = data;

	series_check(&settings->series, checker);
	check_tempo(&settings->tempo, checker);
	if (settings->lengths.count)
		check_lengths(settings, checker);
	else if (settings->first_round > settings->series.steps)
		checker->error(checker, &settings->first_round, &settings->series.steps,
			       "first_round is %d, but the game has %d steps; lower first_round, "
			       "or raise steps",
			       settings->first_round, settings->series.steps);
}

static struct game_terms terms(const void *data)
{
	const struct settings *settings = data;
	struct game_terms terms = series_terms(&settings->series);

	terms.lives = settings->lives;
	terms.endless = !settings->lives;
	terms.strict = settings->strict;
	terms.rounds = settings->lengths.count ? settings->lengths.count : terms.rounds;
	terms.top_score = terms.rounds - settings->first_round + 1;
	terms.reversed = settings->answer == ANSWER_REVERSE;
	terms.hides_answer = !settings->reveal;
	terms.no_restart = settings->restart != RESTART_YES;
	terms.restart_when_idle = settings->restart == RESTART_WHEN_IDLE;
	terms.resumes = settings->resume;
	terms.puzzle = puzzle_add(puzzle_add(0, &settings->series.sequence), &settings->lengths);
	terms.puzzle = puzzle_add_number(terms.puzzle, terms.rounds);
	terms.puzzle = puzzle_add_number(terms.puzzle, settings->answer);
	terms.early_answer = settings->early_answer;
	return terms;
}

static int length_of(const struct game *game, int round)
{
	const struct numbers *lengths = &((const struct settings *)game->settings)->lengths;

	return lengths->count ? lengths->item[round - 1] : round;
}

static void begin_round(struct game *game, int round, usec_t wait)
{
	flow_set_round(game, round, length_of(game, round));
	flow_playback(game, wait);
}

static void new_series(struct game *game, int round)
{
	series_fill(game, &((const struct settings *)game->settings)->series);
	begin_round(game, round, DEFAULT_PAUSE);
}

static usec_t pause_after_round(const struct game *game)
{
	return DEFAULT_PAUSE + ((const struct settings *)game->settings)->cheer * CHEER_LENGTH;
}

static void mistake(struct game *game)
{
	game->feedback = (struct feedback){ 0 };
	if (!flow_mistake(game, NO_PAD)) {
		flow_end(game, PHASE_LOST);
		return;
	}
	game->last_mistake.starts_over = game_strict(game);
	flow_enter(game, PHASE_MISTAKE, MISTAKE_LENGTH);
}

static void try_again(struct game *game)
{
	if (!game->last_mistake.starts_over) {
		flow_playback(game, DEFAULT_PAUSE);
		return;
	}
	game->best_run = MAX(game->best_run, game->completed);
	game->completed = 0;
	new_series(game, ((const struct settings *)game->settings)->first_round);
}

static void act(struct game *game, enum control control)
{
	const struct settings *settings = game->settings;

	if (control == CONTROL_STRICT) {
		game->strict_toggled = !game->strict_toggled;
	} else if (control == CONTROL_SKIP) {
		flow_skip(game, pause_after_round(game));
	} else if (control == CONTROL_HINT && game_in_progress(game)) {
		flow_hint(game);
	} else {
		flow_begin(game);
		new_series(game, flow_first_round(game, settings->first_round));
	}
}

static void press(struct game *game, int pad)
{
	const struct settings *settings = game->settings;

	if (!series_answer(game, &settings->series, pad))
		mistake(game);
	else if (game->progress == game->length)
		flow_complete_round(game, pause_after_round(game));
}

/* Returns whether the timer of the player's turn is that of `repeat`, and not that of `timeout`. */
static bool waits_to_repeat(const struct game *game)
{
	const struct settings *settings = game->settings;

	return game->phase == PHASE_RESPONSE && !game->progress &&
	       after(0, settings->repeat) < after(0, settings->series.timeout);
}

static void play_on(struct game *game)
{
	const struct settings *settings = game->settings;

	series_advance(game, &settings->series, series_note_length(&settings->tempo, game->round),
		       false);
	if (waits_to_repeat(game))
		game->due = game->since + settings->repeat;
}

static void expire(struct game *game)
{
	if (game->phase == PHASE_PLAYBACK)
		play_on(game);
	else if (waits_to_repeat(game))
		flow_playback(game, 0);
	else if (game->phase == PHASE_RESPONSE)
		mistake(game);
	else if (game->phase == PHASE_MISTAKE)
		try_again(game);
	else
		begin_round(game, game->round + 1, 0);
}

static void draw(const struct game *game, struct frame *frame)
{
	if (game->phase != PHASE_MISTAKE) {
		series_draw(game, frame);
		if (game->phase == PHASE_BETWEEN &&
		    ((const struct settings *)game->settings)->cheer)
			effect_cheer(game, frame);
		return;
	}
	effect_mistake(game, frame);
}

static void figures(const struct game *game, struct figure figures[MAX_FIGURES])
{
	const struct settings *settings = game->settings;
	int round = MAX(settings->first_round, game->resume_round);

	if (settings->show_key)
		series_key_figures(game, settings->series.steps, &settings->series.sequence,
				   length_of(game, round), figures);
}

static const char *prompt(const struct game *game)
{
	return game->phase == PHASE_RESPONSE && game->terms.reversed ? "backwards" : NULL;
}

const struct game_type classic_game = {
	.info = { "classic", "CL", keys, &defaults, check,
		  .demo = "steps = 5\nspeed_up_at = none\nnote_length = 300ms",
		  .easy = "classic.steps = 8\nclassic.note_length = 800ms",
		  .hard = "classic.lives = 1\nclassic.timeout = 3s\nclassic.note_length = 420ms" },
	.accepts = {
		[PHASE_IDLE] = ACCEPT(START) | ACCEPT(STRICT) | ACCEPT(HINT),
		[PHASE_PLAYBACK] = ACCEPT(START) | ACCEPT(STRICT) | ACCEPT(SKIP),
		[PHASE_RESPONSE] = ACCEPT(START) | ACCEPT(STRICT) | ACCEPT(SKIP) | ACCEPT(HINT),
		[PHASE_MISTAKE] = ACCEPT(START) | ACCEPT(STRICT) | ACCEPT(SKIP),
		[PHASE_BETWEEN] = ACCEPT(START) | ACCEPT(STRICT),
		[PHASE_WON] = ACCEPT(STRICT),
		[PHASE_LOST] = ACCEPT(STRICT),
	},
	.has_encore = true,
	.terms = terms,
	.act = act,
	.press = press,
	.expire = expire,
	.draw = draw,
	.figures = figures,
	.prompt = prompt,
};
