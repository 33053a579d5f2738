#include <string.h>

#include "core/cabinet.h"
#include "core/cabinet/arming.h"
#include "core/cabinet/controls.h"
#include "core/cabinet/draw.h"
#include "core/cabinet/gate.h"
#include "core/cabinet/outcome.h"
#include "core/cabinet/resume.h"
#include "core/cabinet/status.h"
#include "core/games/table.h"

/* A playback whose timer is later than this is interrupted, since the player has missed notes. */
#define LATE_LIMIT SECONDS(1)
/* After closing time, the cabinet stops waiting for a game that nobody touches for this long. */
#define CLOSING_LIMIT SECONDS(900)
#define STRICT_LIMIT SECONDS(30)

static void redraw(struct cabinet *cabinet, usec_t scheduled)
{
	struct frame before = cabinet->frame;

	frame_clear(&cabinet->frame, cabinet->now, cabinet->rules->digits);
	draw_cabinet(cabinet, &cabinet->frame);
	flash_limit_apply(&cabinet->flash_limit, &before, &cabinet->frame, scheduled);
	acceptor_follow(&cabinet->acceptor, cabinet->rules, &cabinet->buttons, &cabinet->frame);
	outputs_switched(&cabinet->outputs, cabinet->rules, before.lit ^ cabinet->frame.lit,
			 cabinet->now);
}

/* A new volume in the config replaces the operator's. A latch lasts only if the config latches. */
static void fit_overrides(struct overrides *overrides, const struct rules *rules)
{
	bool blank = !overrides->volume && !overrides->config_volume;

	if (overrides->config_volume != rules->volume && (blank || !rules->provisional))
		overrides->volume = overrides->config_volume = rules->volume;
	if (!rules_latch(rules) && !rules->provisional)
		overrides->latched = false;
}

/* Begins to use the rulebook, which may have been replaced. `was` is the game until now. */
static void take_rules(struct cabinet *cabinet, uint64_t seed, int was)
{
	const struct rules *normal = cabinet->book->rules[0][0];
	int *chosen = &cabinet->choice.game;
	bool interrupted = cabinet->game.interrupted;

	choice_update(cabinet);
	if (numbers_find(&cabinet->rules->games, *chosen) < 0 &&
	    numbers_find(&normal->games, *chosen) < 0)
		*chosen = normal->games.item[0];
	game_init(&cabinet->game, normal,
		  normal->seed == SEED_RANDOM ? seed : (uint64_t)normal->seed);
	choice_apply(cabinet, 0);
	if (cabinet->game.id != was)
		ending_forget(&cabinet->ending);
	cabinet->game.interrupted = interrupted;
	cabinet->game.usable = gate_usable_pads(cabinet);
	fit_overrides(&cabinet->records.overrides, normal);
	resume_fit(&cabinet->records.overrides, cabinet->book);
}

static void follow_arming(struct cabinet *cabinet)
{
	bool enabled =
		arming_enabled(cabinet->rules, &cabinet->records.overrides, cabinet->buttons.held);
	bool was_dark = cabinet->modes.mode == MODE_DISABLED;

	modes_disable(&cabinet->modes, !enabled, cabinet->now, &cabinet->notices);
	if (was_dark && cabinet->modes.mode == MODE_PLAY)
		jingles_ring(&cabinet->jingles, CUE_CHIME, cabinet->now);
}

/*
 * The motor does not run in service mode, when there may be a hand in the dispenser. Nor does it
 * run in the self-test, when a closed service switch may not have been noticed yet.
 */
static void follow_tickets(struct cabinet *cabinet)
{
	bool works = (cabinet->rules->outputs_wired & ~cabinet->outputs.lost & BIT(OUTPUT_MOTOR)) &&
		     gate_has_button(cabinet, CONTROL_NOTCH);

	tickets_follow(&cabinet->tickets, &cabinet->records, cabinet->rules,
		       works && modes_allow_play(&cabinet->modes) &&
			       cabinet->modes.mode != MODE_SELFTEST,
		       cabinet->now);
}

void cabinet_init(struct cabinet *cabinet, const struct rulebook *book, uint64_t seed,
		  int64_t day_id, usec_t now)
{
	int first_game = book->rules[0][0]->games.item[0];

	*cabinet = (struct cabinet){ .book = book,
				     .choice.game = first_game,
				     .records.day[0].id = day_id,
				     .win.next_id = day_id,
				     .now = now };
	modes_init(&cabinet->modes, now);
	cabinet->ending.run_id = cabinet->ending.game_id = day_id;
	ending_forget(&cabinet->ending);
	cabinet->history.counted_until = now;
	take_rules(cabinet, seed, first_game);
	follow_arming(cabinet);
	redraw(cabinet, NEVER);
	status_take(cabinet, &cabinet->status);
}

/* Ends the game for a fault or an operator, and refunds it. Returns false if there is no game. */
static bool interrupt(struct cabinet *cabinet, enum refund_cause cause)
{
	static const enum cause causes[REFUND_CAUSES] = {
		[REFUND_COMMAND] = CAUSE_COMMAND,     [REFUND_STOP] = CAUSE_STOP,
		[REFUND_SERVICE] = CAUSE_SERVICE,     [REFUND_ASLEEP] = CAUSE_ASLEEP,
		[REFUND_DISABLED] = CAUSE_DISABLED,   [REFUND_LOST_PART] = CAUSE_LOST_PART,
		[REFUND_STUCK_PAD] = CAUSE_STUCK_PAD, [REFUND_STALL] = CAUSE_STALL,
		[REFUND_LATCHED] = CAUSE_LATCHED,
	};

	if (!game_interrupt(&cabinet->game, causes[cause], cabinet->now))
		return false;
	till_refund(&cabinet->till, &cabinet->records, cause);
	return true;
}

/* Notes a change of the preset in force. A game keeps its own rules, unless nobody is playing it.
 */
static void follow_choice(struct cabinet *cabinet)
{
	struct game *game = &cabinet->game;
	int was = game->id;

	if (!choice_update(cabinet))
		return;
	if (game_is_untouched(game) && !cabinet->records.overrides.reserved)
		interrupt(cabinet, REFUND_COMMAND);
	else if (game->phase == PHASE_IDLE || (!game_in_progress(game) && game_paused(game)))
		choice_apply(cabinet, 0);
	if (game->id != was)
		ending_forget(&cabinet->ending);
}

static void update_schedule(struct cabinet *cabinet)
{
	schedule_update(&cabinet->schedule, &cabinet->rules->hours, &cabinet->records.overrides,
			cabinet->now);
}

static void command_sleep(struct cabinet *cabinet, bool asleep)
{
	schedule_override(&cabinet->schedule, &cabinet->rules->hours, &cabinet->records.overrides,
			  asleep, cabinet->now);
	update_schedule(cabinet);
	modes_sleep(&cabinet->modes, asleep, cabinet->now, &cabinet->notices);
}

static enum result command_wake_until(struct cabinet *cabinet, int time)
{
	enum result result = schedule_wake_until(&cabinet->schedule, &cabinet->rules->hours,
						 &cabinet->records.overrides, time);

	update_schedule(cabinet);
	return result;
}

/* A game that outlasts the closing time still counts for the day that has just closed. */
static int date_to_count(const struct cabinet *cabinet, int minute)
{
	const struct day *today = &cabinet->records.day[0];
	int date = minute / MINUTES_A_DAY;

	if (!cabinet->schedule.minute)
		return date;
	if (cabinet->schedule.closed && game_in_progress(&cabinet->game) && today->clock_set &&
	    today->date == date - 1)
		return date - 1;
	return hours_date(&cabinet->rules->hours, minute);
}

static void take_clock(struct cabinet *cabinet, int minute, enum event_type type)
{
	cabinet->schedule.minute = type == EVENT_CLOCK ? minute : 0;
	cabinet->till.minute = type == EVENT_CLOCK_NOT_SET ? 0 : minute;
	cabinet->schedule.no_zone = type == EVENT_CLOCK_NO_ZONE;
	update_schedule(cabinet);
	follow_choice(cabinet);
	history_date(&cabinet->records, date_to_count(cabinet, minute),
		     type != EVENT_CLOCK_NOT_SET);
	cabinet->records.day[0].faults |= cabinet->codes.raised;
}

static void load_records(struct cabinet *cabinet, enum records_state state,
			 const struct records *stored)
{
	struct overrides *overrides = &cabinet->records.overrides;
	struct records opened;

	cabinet->records_state = state;
	if (state != RECORDS_READY)
		return;
	opened = *stored;
	till_open(&cabinet->till, &opened, rulebook_has_price(cabinet->book));
	resume_fit(&opened.overrides, cabinet->book);
	resume_choose(overrides, &opened.overrides);
	records_merge(&cabinet->records, &opened);
	fit_overrides(overrides, cabinet->rules);
	arming_check_switch(overrides, cabinet->buttons.held);
	update_schedule(cabinet);
	follow_choice(cabinet);
	/* A game that began while the records were unreadable must not undo stored progress. */
	if (overrides->latched || resume_is_ahead(overrides, &cabinet->game))
		interrupt(cabinet, REFUND_LATCHED);
}

static void lose_parts(struct cabinet *cabinet, uint32_t *lost, uint32_t parts)
{
	uint32_t working = gate_working_pads(cabinet);

	*lost = parts;
	if ((cabinet->game.pads & working & ~gate_working_pads(cabinet)) ||
	    (cabinet->records.overrides.reserved && gate_payout_lost(cabinet)))
		interrupt(cabinet, REFUND_LOST_PART);
}

/* Returns when Strict goes back to the config's value, because its player has walked away. */
static usec_t strict_deadline(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;

	return game->strict_toggled && game->phase == PHASE_IDLE
		       ? cabinet->modes.used_at + STRICT_LIMIT
		       : NEVER;
}

static void expire(struct cabinet *cabinet, const struct event *event)
{
	struct game *game = &cabinet->game;

	game->strict_toggled &= cabinet->now < strict_deadline(cabinet);
	modes_expire(&cabinet->modes, cabinet->rules, game->phase, cabinet->now, &cabinet->notices);
	buttons_expire(&cabinet->buttons, cabinet->now);
	if (game->phase == PHASE_PLAYBACK && event->deadline.generation == game->generation &&
	    event->time - game->due > LATE_LIMIT)
		interrupt(cabinet, REFUND_STALL);
	game_expire(game, event->deadline);
}

static enum result dispatch(struct cabinet *cabinet, const struct event *event)
{
	switch (event->type) {
	case EVENT_PRESS:
		return controls_press(cabinet, event->value, event->remote);
	case EVENT_RELEASE:
	case EVENT_LET_GO:
		controls_release(cabinet, event->value, event->type == EVENT_RELEASE);
		break;
	case EVENT_FOUND_HELD:
		controls_found_held(cabinet, event->value);
		break;
	case EVENT_ACTION:
		return controls_act(cabinet, (enum control)event->value);
	case EVENT_SELECT:
		return controls_select(cabinet, event->value);
	case EVENT_PRESET:
		choice_command(cabinet, event->value);
		follow_choice(cabinet);
		break;
	case EVENT_INTERRUPT:
		return interrupt(cabinet, event->value ? REFUND_STOP : REFUND_COMMAND)
			       ? ACCEPTED
			       : IGNORED_IN_PHASE;
	case EVENT_SERVICE:
		return controls_service(cabinet, event->value);
	case EVENT_SLEEP:
		command_sleep(cabinet, event->value);
		break;
	case EVENT_WAKE_UNTIL:
		return command_wake_until(cabinet, event->value);
	case EVENT_CLOCK:
	case EVENT_CLOCK_NOT_SET:
	case EVENT_CLOCK_NO_ZONE:
		take_clock(cabinet, event->value, event->type);
		break;
	case EVENT_VOLUME:
		cabinet->records.overrides.volume = event->value;
		cabinet->records.overrides.given |= OVERRIDE_VOLUME;
		break;
	case EVENT_ENABLE:
		arming_command(&cabinet->records.overrides, event->value, cabinet->buttons.held,
			       cabinet->buttons.lost);
		break;
	case EVENT_CREDITS:
	case EVENT_TICKETS:
	case EVENT_COLLECT:
	case EVENT_CLEAR_STATS:
	case EVENT_CLEAR_SCORES:
	case EVENT_CLEAR_TOPS:
		return controls_set_totals(cabinet, event->type, event->value);
	case EVENT_RETRY_TICKETS:
		cabinet->tickets.jammed = false;
		break;
	case EVENT_PREVIEW:
		if (game_in_progress(&cabinet->game))
			return IGNORED_IN_PHASE;
		cabinet->jingles.preview_at = cabinet->now;
		break;
	case EVENT_ADDRESS:
		cabinet->address = (uint32_t)event->value;
		break;
	case EVENT_HOTSPOT:
		cabinet->hotspot = (enum hotspot)event->value;
		break;
	case EVENT_CLAIM_WIN:
		cabinet->win.due = false;
		break;
	case EVENT_CONFIRM_WIN:
		cabinet->records.overrides.win_unconfirmed = false;
		break;
	case EVENT_STORED:
		cabinet->tickets.stored = event->value;
		break;
	case EVENT_BOUNCING:
		cabinet->warnings[WARNING_BOUNCING] = (uint32_t)event->value;
		break;
	case EVENT_NOISY:
		cabinet->warnings[WARNING_NOISY] = (uint32_t)event->value;
		break;
	case EVENT_RULES:
		/* The cabinet may no longer have the service page that is open. */
		if (!rulebook_has_price(cabinet->book))
			service_begin(&cabinet->service, cabinet->now);
		take_rules(cabinet, cabinet->game.random, cabinet->game.id);
		update_schedule(cabinet);
		modes_use(&cabinet->modes, cabinet->now, &cabinet->notices);
		break;
	case EVENT_RECORDS:
		load_records(cabinet, (enum records_state)event->value, event->records);
		break;
	case EVENT_RESTORE:
		till_restored(&cabinet->till, &cabinet->records, event->records);
		break;
	case EVENT_LOST_BUTTONS:
		lose_parts(cabinet, &cabinet->buttons.lost, (uint32_t)event->value);
		break;
	case EVENT_LOST_OUTPUTS:
		lose_parts(cabinet, &cabinet->outputs.lost, (uint32_t)event->value);
		break;
	case EVENT_FAULTS:
		cabinet->codes.raised = (uint32_t)event->value;
		cabinet->records.day[0].faults |= event->value;
		idle_restart(&cabinet->idle, cabinet->now);
		notify(&cabinet->notices, NOTICE_FAULT, NO_PAD, event->value);
		break;
	case EVENT_CONFIG_READ:
		cabinet->codes.bad_line = event->value;
		notify(&cabinet->notices, NOTICE_CONFIG, NO_PAD, 0);
		break;
	case EVENT_TIMER:
		expire(cabinet, event);
		break;
	case EVENT_TYPES:
		break;
	}
	return ACCEPTED;
}

/* Sleeps or wakes by the hours. At closing time, it first waits for the game and its tickets. */
static void follow_schedule(struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	bool closed = cabinet->schedule.closed;
	bool busy = game_in_progress(game) || game->due != NEVER || cabinet->tickets.paying;

	if (closed == cabinet->modes.asleep ||
	    (closed && busy && cabinet->now - cabinet->modes.used_at < CLOSING_LIMIT))
		return;
	modes_sleep(&cabinet->modes, closed, cabinet->now, &cabinet->notices);
}

/* Ends a game that can no longer be played. */
static void check_game(struct cabinet *cabinet)
{
	struct game *game = &cabinet->game;
	bool jammed = game->pads & cabinet->buttons.stuck;

	game->usable = gate_usable_pads(cabinet);
	if (cabinet->modes.mode == MODE_SERVICE)
		interrupt(cabinet, REFUND_SERVICE);
	else if (!modes_allow_play(&cabinet->modes))
		interrupt(cabinet, cabinet->modes.disabled ? REFUND_DISABLED : REFUND_ASLEEP);
	/* A player could jam a pad on purpose, so that is refunded only before the first press. */
	if (jammed && !game->pressed)
		interrupt(cabinet, REFUND_STUCK_PAD);
	else if (jammed)
		game_interrupt(game, CAUSE_STUCK_PAD, cabinet->now);
}

static void follow_event(struct cabinet *cabinet, enum phase was, bool paid)
{
	follow_arming(cabinet);
	follow_schedule(cabinet);
	if (cabinet->records_state != RECORDS_LOADING)
		modes_end_loading(&cabinet->modes, cabinet->now, &cabinet->notices);
	check_game(cabinet);
	outcome_follow(cabinet, was, paid);
	if (cabinet->game.phase == PHASE_IDLE && !choice_is_applied(cabinet, 0))
		choice_apply(cabinet, 0);
}

enum result cabinet_handle(struct cabinet *cabinet, const struct event *event)
{
	usec_t time = event->type == EVENT_TIMER ? event->deadline.at : event->time;
	enum phase was = cabinet->game.phase;
	bool paid = cabinet->records.overrides.reserved;
	bool playing_back = event->type == EVENT_TIMER && was == PHASE_PLAYBACK;
	usec_t scheduled = playing_back ? cabinet->game.since : NEVER;
	enum result result;

	cabinet->now = MAX(cabinet->now, time);
	cabinet->notices.count = 0;
	history_pass(&cabinet->history, &cabinet->records, !cabinet->modes.asleep, cabinet->now);
	result = dispatch(cabinet, event);
	if (!outcome_follow_plain_press(cabinet, was))
		follow_event(cabinet, was, paid);
	if (cabinet->records.tickets_owed || cabinet->tickets.paying)
		follow_tickets(cabinet);
	redraw(cabinet, scheduled);
	return result;
}

const struct notices *cabinet_notices(struct cabinet *cabinet)
{
	struct status status;

	cabinet->warnings[WARNING_DEAD_PAD] = dead_pads_find(&cabinet->records, cabinet->rules);
	status_take(cabinet, &status);
	status_notify(&cabinet->notices, &cabinet->status, &status);
	memcpy(&cabinet->status, &status, sizeof(status));
	return &cabinet->notices;
}

struct deadline cabinet_deadline(const struct cabinet *cabinet)
{
	struct deadline deadline = game_deadline(&cabinet->game);
	const usec_t own[] = {
		cabinet->frame.until,
		modes_deadline(&cabinet->modes, cabinet->rules, cabinet->game.phase),
		buttons_deadline(&cabinet->buttons),
		strict_deadline(cabinet),
		win_deadline(&cabinet->win, &cabinet->records.overrides, cabinet->now),
		tickets_deadline(&cabinet->tickets, &cabinet->records),
	};

	for (int i = 0; i < LENGTH(own); i++)
		deadline.at = MIN(deadline.at, own[i]);
	return deadline;
}

enum activity cabinet_activity(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;

	if (cabinet->records.overrides.latched)
		return ACTIVITY_LATCH;
	if (game_in_progress(game) && !game_is_untouched(game))
		return ACTIVITY_GAME;
	if (cabinet->frame.lit & BIT(OUTPUT_MOTOR))
		return ACTIVITY_TICKETS;
	if (cabinet->now < cabinet->win.pulses.until || (cabinet->frame.lit & BIT(OUTPUT_WIN)))
		return ACTIVITY_WIN_OUTPUT;
	if (game_past_round(game) && !(game_paused(game) && cabinet->frame.until == NEVER))
		return ACTIVITY_ENDING;
	return cabinet->now < cabinet->outputs.meter.until ? ACTIVITY_COIN_METER : ACTIVITY_NONE;
}
