#include <string.h>

#include "core/cabinet/gate.h"
#include "core/cabinet/resume.h"
#include "core/cabinet/status.h"

static const char *prompt(const struct cabinet *cabinet)
{
	static const char *const by_mode[MODE_COUNT] = {
		[MODE_LOADING] = "starting",  [MODE_SELFTEST] = "selftest",
		[MODE_SERVICE] = "service",   [MODE_ASLEEP] = "asleep",
		[MODE_DISABLED] = "disabled",
	};
	static const char *const by_start[RESULT_COUNT] = {
		[IGNORED_LATCHED] = "latched",
		[IGNORED_OUT_OF_ORDER] = "out_of_order",
		[IGNORED_STUCK] = "stuck",
		[IGNORED_NO_CREDIT] = "insert_coin",
	};
	const char *text = by_mode[cabinet->modes.mode];

	if (!text && cabinet->game.phase == PHASE_IDLE)
		text = by_start[gate_action(cabinet, CONTROL_START)];
	return text ? text : game_prompt(&cabinet->game);
}

static uint32_t obstacles(const struct cabinet *cabinet)
{
	const struct modes *modes = &cabinet->modes;
	uint32_t set = (modes->loading ? BIT(IGNORED_LOADING) : 0) |
		       (modes->mode == MODE_SERVICE ? BIT(IGNORED_IN_SERVICE) : 0) |
		       (modes->disabled ? BIT(IGNORED_DISABLED) : 0) |
		       (modes->asleep ? BIT(IGNORED_ASLEEP) : 0) |
		       (cabinet->records.overrides.latched ? BIT(IGNORED_LATCHED) : 0);

	if (!set && cabinet->game.phase == PHASE_IDLE)
		set = BIT(gate_action(cabinet, CONTROL_START));
	return set & ~(BIT(ACCEPTED) | BIT(IGNORED_IN_PHASE));
}

/* Without the stored records, only what has happened since power-on can settle whether it is won.
 */
static bool win_is_known(const struct cabinet *cabinet)
{
	const struct overrides *overrides = &cabinet->records.overrides;
	unsigned deciding = rules_latch(cabinet->rules) ? OVERRIDE_LATCH : OVERRIDE_WON;

	return cabinet->records_state == RECORDS_READY || (overrides->given & deciding);
}

void status_take(const struct cabinet *cabinet, struct status *status)
{
	memset(status, 0, sizeof(*status));
	game_status(&cabinet->game, status);
	status->mode = cabinet->modes.mode;
	status->records = cabinet->records_state;
	status->hours = schedule_state(&cabinet->schedule, &cabinet->rules->hours);
	status->opens_at = cabinet->schedule.closed ? cabinet->schedule.changes_at : 0;
	status->closes_at = cabinet->schedule.closed ? 0 : cabinet->schedule.changes_at;
	status->preset = cabinet->choice.preset;
	status->preset_until = cabinet->choice.until;
	memcpy(&status->games, &cabinet->rules->games, sizeof(status->games));
	status->prompt = prompt(cabinet);
	status->obstacles = obstacles(cabinet);
	FOR_EACH_BIT(control, FIRST_BITS(CONTROL_COUNT) & ~SWITCHES) {
		if (gate_action(cabinet, (enum control)control) == ACCEPTED)
			status->accepts |= BIT(control);
	}
	strcpy(status->digits, cabinet->frame.digits);
	status->resume_round = resume_round(&cabinet->records.overrides, &cabinet->game);
	status->game_id = cabinet->ending.game_id;
	status->started_at = cabinet->ending.started_at;
	status->result = cabinet->ending.result;
	status->period = period_number(&cabinet->records.counts.meters);
	status->period_coins =
		cabinet->records.counts.meters.coins - cabinet->records.periods.start.coins;
	status->last_score = cabinet->ending.score;
	status->last_tickets = cabinet->ending.tickets;
	status->last_beat = cabinet->ending.beat;
	status->best = status->best_today = NOT_KNOWN;
	if (cabinet->records_state == RECORDS_READY) {
		status->best = ending_best(&cabinet->ending, &cabinet->records, &cabinet->game,
					   &cabinet->choice, TOP_EVER);
		status->best_today = ending_best(&cabinet->ending, &cabinet->records,
						 &cabinet->game, &cabinet->choice, TOP_TODAY);
	}
	status->credits = till_credits(&cabinet->records);
	status->coins_per_game = cabinet->rules->coins_per_game;
	status->win_output = cabinet->frame.lit & BIT(OUTPUT_WIN);
	status->win_output_lost = cabinet->outputs.lost & BIT(OUTPUT_WIN);
	status->latched = cabinet->records.overrides.latched;
	status->won = win_stands(&cabinet->records.overrides);
	status->win_id = status->won ? cabinet->records.overrides.win_id : 0;
	status->win_due = status->won && cabinet->win.due;
	status->win_call_overdue = win_call_is_overdue(&cabinet->win, cabinet->rules,
						       &cabinet->records.overrides, cabinet->now);
	status->win_known = win_is_known(cabinet);
	status->volume = (int)cabinet->records.overrides.volume;
	status->stuck = cabinet->buttons.stuck;
	status->enabled = !cabinet->modes.disabled;
	status->tickets_owed = cabinet->records.tickets_owed;
	status->jammed = cabinet->tickets.jammed;
	memcpy(status->warnings, cabinet->warnings, sizeof(status->warnings));
}

void status_notify(struct notices *notices, const struct status *was, const struct status *is)
{
	if (is->phase != was->phase && is->phase == PHASE_RESPONSE)
		notify(notices, NOTICE_TURN, NO_PAD, 0);
	if (is->phase != was->phase && is->phase == PHASE_IDLE)
		notify(notices, NOTICE_IDLE, NO_PAD, 0);
	if (is->preset != was->preset)
		notify(notices, NOTICE_PRESET, NO_PAD, is->preset);
	if (is->game != was->game)
		notify(notices, NOTICE_GAME, NO_PAD, is->game);
	if (is->strict != was->strict)
		notify(notices, NOTICE_STRICT, NO_PAD, is->strict);
	if (is->volume != was->volume)
		notify(notices, NOTICE_VOLUME, NO_PAD, is->volume);
	if (is->win_output != was->win_output)
		notify(notices, NOTICE_OUTPUT, NO_PAD, is->win_output);
	if (is->tickets_owed != was->tickets_owed)
		notify(notices, NOTICE_TICKETS, NO_PAD, 0);
	if (memcmp(is->warnings, was->warnings, sizeof(is->warnings)) != 0 ||
	    is->win_call_overdue != was->win_call_overdue)
		notify(notices, NOTICE_WARNING, NO_PAD, 0);
	if (!notices->count && memcmp((const char *)is, (const char *)was, sizeof(*is)) != 0)
		notify(notices, NOTICE_CHANGE, NO_PAD, 0);
}
