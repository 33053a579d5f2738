#include "core/cabinet/outcome.h"
#include "core/cabinet/resume.h"
#include "core/games/flow.h"

/* The least time for which the score of an abandoned game is shown, before the light show. */
#define ABANDONED_SCORE_LENGTH SECONDS(10)

static void count_help(struct records *records, bool hint, bool solve)
{
	records->counts.meters.hints += hint;
	records->day[0].hints += hint;
	records->counts.meters.solves += solve;
	records->day[0].solves += solve;
}

static void pass_on_notices(struct cabinet *cabinet)
{
	struct notices *notices = &cabinet->game.notices;
	struct overrides *overrides = &cabinet->records.overrides;

	for (const struct notice *each = notices->item; each < notices->item + notices->count;
	     each++) {
		if (each->type == NOTICE_WON &&
		    !win_begin(&cabinet->win, cabinet->rules, overrides, cabinet->now))
			continue;
		notify(&cabinet->notices, each->type, each->pad, each->value);
		if (each->type == NOTICE_STARTED)
			jingles_ring(&cabinet->jingles, CUE_START, cabinet->now);
		if (each->type == NOTICE_MISTAKE)
			outputs_mistake(&cabinet->outputs, cabinet->now);
		count_help(&cabinet->records, each->type == NOTICE_HINT,
			   each->type == NOTICE_WON && cabinet->game.solved);
		if (each->type == NOTICE_STARTED || each->type == NOTICE_RESET)
			win_forget(overrides);
	}
	notices->count = 0;
}

/* A player who walked away stopped playing long before the game ended. */
static usec_t ended_at(const struct cabinet *cabinet)
{
	bool has_left = cabinet->game.outcome.cause == CAUSE_ABANDONED;

	return cabinet->now - (has_left ? cabinet->rules->abandon : 0);
}

static void enter_score(struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	const struct rules *rules = cabinet->rules;
	enum best_kind beaten =
		ending_record(&cabinet->ending, &cabinet->records, game, ended_at(cabinet),
			      cabinet->till.minute, cabinet->records_state == RECORDS_READY);

	cabinet->ending.result.best = beaten;
	cabinet->ending.result.beat = cabinet->ending.beat;
	if (beaten != BEST_NONE)
		notify(&cabinet->notices, beaten == BEST_EVER ? NOTICE_BEST : NOTICE_BEST_TODAY,
		       NO_PAD, game->outcome.score);
	cabinet->jingles.best =
		game->outcome.played_out && !game->terms.needed_pads ? beaten : BEST_NONE;
	cabinet->jingles.beeps = game->outcome.played_out && rules->guide ? game->outcome.score : 0;
	/* The wait for this player counts as idle time, so the light show begins sooner. */
	if (game->outcome.cause == CAUSE_ABANDONED)
		cabinet->modes.used_at -=
			MIN(MAX(rules->attract - ABANDONED_SCORE_LENGTH, 0), rules->abandon);
}

/* Charges or refunds a paid game that has just ended, and books its tickets. */
static void settle_price(struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	const struct outcome *outcome = &game->outcome;
	int tickets = 0;

	if (outcome->cause == CAUSE_TOO_FEW_PLAYERS)
		till_refund(&cabinet->till, &cabinet->records, REFUND_TOO_FEW_PLAYERS);
	if (outcome->played_out && cabinet->records.overrides.reserved && !game->type->wins_nothing)
		tickets = cabinet->ending.tickets =
			tickets_for(&game->rules->tickets, outcome->rounds, outcome->won);
	cabinet->ending.result.tickets += tickets;
	if (cabinet->records.overrides.reserved)
		till_charge(&cabinet->till, &cabinet->records, game->id, cabinet->choice.label,
			    outcome->score, tickets);
}

/* Keeps the last score on the digits until the next game, the light show, or any other mode. */
static void follow_ending(struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	struct game_result result = cabinet->ending.result;

	if (notices_have(&cabinet->notices, NOTICE_RESET)) {
		ending_forget(&cabinet->ending);
	} else if (game->type->keeps_result &&
		   notices_have(&cabinet->notices, NOTICE_INTERRUPTED)) {
		ending_forget(&cabinet->ending);
		cabinet->ending.result = result;
	}
	cabinet->ending.showing &= cabinet->modes.mode == MODE_PLAY && !game_in_progress(game);
}

/* Times the tune for a new best, and the guide's beeps. They follow the ending, which follows the
 * last note. */
static void time_best(struct cabinet *cabinet, enum phase was)
{
	const struct game *game = &cabinet->game;
	struct jingles *jingles = &cabinet->jingles;

	if (game->phase == PHASE_WON || game->phase == PHASE_LOST)
		jingles->best_since = game->since + ENDING_LENGTH;
	if (game->solved || game_in_progress(game) || cabinet->now < cabinet->encore.until ||
	    (game->phase == PHASE_IDLE && was != PHASE_IDLE &&
	     cabinet->now < jingles->best_since)) {
		jingles->best = BEST_NONE;
		jingles->beeps = 0;
	}
}

bool outcome_follow_plain_press(struct cabinet *cabinet, enum phase was)
{
	struct game *game = &cabinet->game;
	const struct notice *press = game->notices.item;

	if (game->phase != was || game->notices.count != 1 || press->type != NOTICE_PRESS)
		return false;
	game->notices.count = 0;
	notify(&cabinet->notices, NOTICE_PRESS, press->pad, 0);
	dead_pads_update(&cabinet->dead_pads, &cabinet->records, game);
	return true;
}

void outcome_follow(struct cabinet *cabinet, enum phase was, bool paid)
{
	struct game *game = &cabinet->game;
	const struct outcome *outcome = &game->outcome;
	bool has_started = notices_have(&game->notices, NOTICE_STARTED);

	if (game->phase != was && (game->phase == PHASE_IDLE || game_past_round(game))) {
		buttons_bar_pad_start(&cabinet->buttons, cabinet->now);
		cabinet->modes.used_at = cabinet->now;
		idle_restart(&cabinet->idle, cabinet->now);
	}
	if (game->phase != was && game_past_round(game) && game->phase != PHASE_LOST &&
	    !game->failed && !game->solved)
		outputs_round(&cabinet->outputs, cabinet->now);
	dead_pads_update(&cabinet->dead_pads, &cabinet->records, game);
	pass_on_notices(cabinet);
	/* One event may start a game and end it, or end a game and start the next. */
	if (has_started && !game_in_progress(game))
		ending_begin(&cabinet->ending, cabinet->now);
	if (outcome->has_ended || notices_have(&cabinet->notices, NOTICE_WON))
		ending_conclude(&cabinet->ending, game, &cabinet->choice, ended_at(cabinet));
	if (outcome->is_play)
		enter_score(cabinet);
	if (has_started && game_in_progress(game))
		ending_begin(&cabinet->ending, cabinet->now);
	if (!game_in_progress(game))
		settle_price(cabinet);
	game->outcome = (struct outcome){ 0 };
	time_best(cabinet, was);
	encore_follow(&cabinet->encore, game);
	follow_ending(cabinet);
	resume_follow(&cabinet->records.overrides, game, &cabinet->notices);
	game->resume_round = resume_round(&cabinet->records.overrides, game);
	/* The next customer must not inherit this one's choice. */
	if (paid && !cabinet->records.overrides.reserved)
		game->strict_toggled = false;
}
