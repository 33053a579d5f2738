/* The logic that all games share: which input counts, stale timers, and abandoned games. */
#include "core/games/game.h"
#include "core/games/effects.h"
#include "core/games/series.h"

/*
 * Returns whether the `abandon` timeout is running. A playback does not count towards it. Nor does
 * the time to join, which comes before the first round and has its own limit.
 */
static bool waits_for_player(const struct game *game)
{
	return (game->phase == PHASE_RESPONSE && game->round) ||
	       (game_in_progress(game) && game_paused(game));
}

static usec_t abandoned_at(const struct game *game)
{
	if (!waits_for_player(game) || game->type->never_abandoned)
		return NEVER;
	return after(game->now - game->waited, game->rules->abandon);
}

/* Returns when Start begins to work again under `restart_when_idle`. */
static usec_t left_at(const struct game *game)
{
	if (!waits_for_player(game) || !game->terms.restart_when_idle ||
	    game->untouched == IDLE_LIMIT)
		return NEVER;
	return game->now + IDLE_LIMIT - game->untouched;
}

static void advance_clock(struct game *game, usec_t now)
{
	if (waits_for_player(game))
		game->waited += now - game->now;
	if (waits_for_player(game) && game->terms.restart_when_idle)
		game->untouched = MIN(game->untouched + now - game->now, IDLE_LIMIT);
	game->now = now;
}

static void go_idle(struct game *game)
{
	flow_clear(game);
	flow_enter(game, PHASE_IDLE, NEVER);
}

void game_init(struct game *game, const struct rules *rules, uint64_t seed)
{
	*game = (struct game){ .rules = rules, .random = seed, .usable = FIRST_BITS(rules->pads) };
}

void game_select(struct game *game, const struct game_type *type, int id, usec_t now)
{
	game->now = now;
	game->type = type;
	game->id = id;
	game->settings = &game->rules->settings[id];
	game->terms = type->terms(game->settings);
	go_idle(game);
}

bool game_act(struct game *game, enum control control, usec_t now)
{
	if (!game_accepts(game, control))
		return false;
	advance_clock(game, now);
	if (control == CONTROL_RESET) {
		go_idle(game);
		game->interrupted = false;
		notify(&game->notices, NOTICE_RESET, NO_PAD, 0);
		return true;
	}
	if (control == CONTROL_START || control == CONTROL_HINT || control == CONTROL_SKIP)
		game->waited = game->untouched = 0;
	game->type->act(game, control);
	return true;
}

bool game_press(struct game *game, int pad, usec_t now)
{
	bool early =
		game->terms.early_answer && series_on_last_note(game) && pad == game_wanted(game);
	int step;

	if ((game->phase != PHASE_RESPONSE && !early) || !(game->pads & BIT(pad)))
		return false;
	advance_clock(game, now);
	if (early)
		flow_player_turn(game, 0);
	game->pressed = true;
	game->untouched = 0;
	notify(&game->notices, NOTICE_PRESS, pad, 0);
	step = game->progress;
	game->type->press(game, pad);
	/* A press that follows an echo takes the echo's place. */
	if (!game->failed)
		step = MAX(game->progress - 1, 0);
	game->entered.item[step] = (uint8_t)pad;
	game->entered.count = step + 1;
	game->maybe_echo |= early && pad == game->sequence[game->length - 1];
	return true;
}

void game_release(struct game *game, int pad, usec_t now)
{
	usec_t was = feedback_end(&game->feedback, now);

	feedback_release(&game->feedback, pad, now);
	if (game->phase == PHASE_RESPONSE)
		return;

	/* The next phase was timed for the longest possible last note, so move it earlier. */
	usec_t sooner = was - feedback_end(&game->feedback, now);

	game->since -= sooner;
	if (game->due != NEVER)
		game->due -= sooner;
}

bool game_interrupt(struct game *game, enum cause cause, usec_t now)
{
	if (!game_in_progress(game))
		return false;
	advance_clock(game, now);
	go_idle(game);
	game->outcome.cause = cause;
	game->interrupted = true;
	notify(&game->notices, NOTICE_INTERRUPTED, NO_PAD, 0);
	return true;
}

void game_solve(struct game *game, usec_t now)
{
	advance_clock(game, now);
	flow_solve(game);
}

struct deadline game_deadline(const struct game *game)
{
	usec_t abandoned = abandoned_at(game), left = left_at(game);

	return (struct deadline){ MIN(game->due, MIN(abandoned, left)), game->generation };
}

void game_expire(struct game *game, struct deadline deadline)
{
	usec_t at = game_deadline(game).at;

	if (deadline.generation != game->generation || deadline.at < at)
		return;
	if (at == abandoned_at(game)) {
		game->strict_toggled = false;
		game_interrupt(game, CAUSE_ABANDONED, at);
		return;
	}
	/* Use the deadline as the time, so that a late timer does not delay the next deadline. */
	advance_clock(game, at);
	if (at < game->due)
		return;
	if (game_in_progress(game)) {
		game->timed_out = true;
		game->type->expire(game);
		game->timed_out = false;
	} else if (!game->may_restart) {
		game->may_restart = true;
		game->due = game->since + ENDING_LENGTH;
	} else {
		go_idle(game);
	}
}

void game_draw(const struct game *game, struct frame *frame)
{
	if (game->phase == PHASE_IDLE)
		return;
	frame->sound.serial = game->notes;
	if (game_in_progress(game) || frame_before(frame, game->since))
		game->type->draw(game, frame);
	else
		effect_ending(game, frame);
	if (game->failed && game->lives > 0 && game_in_progress(game))
		effect_lives(game, frame);
}

void game_status(const struct game *game, struct status *status)
{
	status->game = game->id;
	status->phase = game->phase;
	status->round = game->round;
	status->rounds = game->terms.rounds;
	status->completed = game->completed;
	status->length = game->length;
	status->progress = game->progress;
	status->lives = game->lives;
	status->hints = game->hints;
	status->strict = game_strict(game);
	status->reversed = game->terms.reversed;
	status->failed = game->failed;
	status->interrupted = game->interrupted;
	status->solved = game->solved;
	status->last_mistake = game->last_mistake;
	status->waiting = game_paused(game);
	if (game->type->figures)
		game->type->figures(game, status->figure);
}

const char *game_prompt(const struct game *game)
{
	static const char *const defaults[PHASE_COUNT] = {
		[PHASE_IDLE] = "press_start",	[PHASE_PLAYBACK] = "watch",
		[PHASE_RESPONSE] = "your_turn", [PHASE_MISTAKE] = "not_that_one",
		[PHASE_BETWEEN] = "well_done",	[PHASE_WON] = "won",
		[PHASE_LOST] = "game_over",
	};
	const char *own = game->type->prompt ? game->type->prompt(game) : NULL;

	if (game->interrupted && !game->terms.first_press_counts)
		return "interrupted_press_start";
	return own ? own : defaults[game->phase];
}

enum control game_stand_in(const struct game *game, enum control button)
{
	const struct stand_in *rows = game->type->stand_ins;

	for (int i = 0; i < LENGTH(game->type->stand_ins); i++) {
		if (rows[i].button == button && (rows[i].phases & BIT(game->phase)))
			return rows[i].control;
	}
	return button;
}
