#include "core/cabinet/controls.h"
#include "core/cabinet/arming.h"
#include "core/cabinet/gate.h"
#include "core/cabinet/outcome.h"
#include "core/cabinet/resume.h"
#include "core/games/table.h"

static void use(struct cabinet *cabinet)
{
	modes_use(&cabinet->modes, cabinet->now, &cabinet->notices);
}

enum result controls_select(struct cabinet *cabinet, int id)
{
	if (numbers_find(&cabinet->rules->games, id) < 0)
		return IGNORED_NOT_OFFERED;
	if (game_in_progress(&cabinet->game))
		return IGNORED_IN_PHASE;
	use(cabinet);
	cabinet->choice.game = id;
	choice_apply(cabinet, 0);
	ending_forget(&cabinet->ending);
	idle_show_sign(&cabinet->idle, game_types[id]->info.sign, cabinet->now);
	return ACCEPTED;
}

enum result controls_service(struct cabinet *cabinet, bool on)
{
	if (!on && (cabinet->buttons.held & BIT(BUTTON(CONTROL_SERVICE))))
		return IGNORED_SWITCH_CLOSED;
	if (on && cabinet->modes.mode != MODE_SERVICE)
		service_begin(&cabinet->service, cabinet->now);
	cabinet->tickets.jammed &= on || cabinet->modes.mode != MODE_SERVICE;
	modes_service(&cabinet->modes, on, cabinet->now, &cabinet->notices);
	return ACCEPTED;
}

enum result controls_set_totals(struct cabinet *cabinet, enum event_type type, int64_t value)
{
	struct records *records = &cabinet->records;

	/* Stored totals that are read later would be added to the new ones. */
	if (cabinet->records_state != RECORDS_READY)
		return IGNORED_NO_RECORDS;
	if (type == EVENT_CREDITS) {
		till_set_credits(&cabinet->till, records, value);
	} else if (type == EVENT_TICKETS) {
		till_set_tickets(&cabinet->till, records, value);
		cabinet->tickets.jammed &= value > 0;
	} else if (type == EVENT_COLLECT) {
		till_collect(&cabinet->till, records);
		notify(&cabinet->notices, NOTICE_COLLECTED, NO_PAD, 0);
	} else if (type == EVENT_CLEAR_SCORES) {
		scoreboards_remove(&records->scoreboards,
				   preset_name(cabinet->book->presets, (int)value));
		records->score_clears++;
	} else if (type == EVENT_CLEAR_TOPS) {
		scoreboards_clear_tops(&records->scoreboards);
		records->score_clears++;
	} else {
		records_clear(records);
	}
	return ACCEPTED;
}

static int next_game(const struct cabinet *cabinet)
{
	const struct numbers *games = &cabinet->rules->games;

	return games->item[(numbers_find(games, cabinet->game.id) + 1) % games->count];
}

static void turn_page(struct cabinet *cabinet)
{
	service_next_page(&cabinet->service,
			  rulebook_has_price(cabinet->book) &&
				  cabinet->records_state == RECORDS_READY,
			  cabinet->now);
}

static void start(struct cabinet *cabinet)
{
	if (cabinet->modes.mode == MODE_SERVICE) {
		turn_page(cabinet);
		return;
	}
	if (!game_start_goes_on(&cabinet->game))
		cabinet->records.overrides.reserved = cabinet->rules->coins_per_game;
	game_act(&cabinet->game, CONTROL_START, cabinet->now);
}

static void coin(struct cabinet *cabinet, bool real)
{
	if (cabinet->modes.mode == MODE_SERVICE) {
		service_press(&cabinet->service, BUTTON(CONTROL_COIN), &cabinet->records,
			      cabinet->now);
		return;
	}
	/* A coin that comes while a preset gives free play keeps its worth for later. */
	till_coin(&cabinet->till, &cabinet->records,
		  MAX(cabinet->rules->coins_per_game, cabinet->book->rules[0][0]->coins_per_game),
		  real, cabinet->now);
	if (real)
		pulses_add(&cabinet->outputs.meter, METER_PULSE, METER_PULSE, cabinet->now);
	idle_coin(&cabinet->idle, cabinet->now);
	/* During a playback, the player could mistake the coin's sound for a note. */
	if (cabinet->game.phase != PHASE_PLAYBACK)
		jingles_ring(&cabinet->jingles, CUE_COIN, cabinet->now);
	notify(&cabinet->notices, NOTICE_COIN, NO_PAD, 0);
}

/* Gives a game that Start is about to begin its rules. Returns what prevents it under those. */
static enum result prepare_game(struct cabinet *cabinet, int of_pad)
{
	struct game *game = &cabinet->game;

	if (choice_is_applied(cabinet, of_pad) || game_start_goes_on(game) ||
	    cabinet->modes.mode == MODE_SERVICE)
		return ACCEPTED;
	/* A game that is restarted is counted under its own rules. */
	if (game_in_progress(game)) {
		game_select(game, game->type, game->id, cabinet->now);
		outcome_follow(cabinet, PHASE_IDLE, false);
	}
	choice_apply(cabinet, of_pad);
	return gate_action(cabinet, CONTROL_START);
}

/* `of_pad` is the preset of the pad that acts as Start, or 0. */
static enum result act(struct cabinet *cabinet, enum control control, int of_pad)
{
	enum result result = gate_action(cabinet, control);

	if (control == CONTROL_START && result == ACCEPTED)
		result = prepare_game(cabinet, of_pad);
	if (control != CONTROL_COIN)
		use(cabinet);
	if (result == IGNORED_NO_CREDIT)
		idle_show_price(&cabinet->idle, cabinet->now);
	if (result != ACCEPTED)
		return result;
	cabinet->game.resume_round = resume_round(&cabinet->records.overrides, &cabinet->game);
	switch (control) {
	case CONTROL_START:
		start(cabinet);
		break;
	case CONTROL_RESET:
		cabinet->tickets.jammed = cabinet->game.strict_toggled = false;
		win_reset(&cabinet->win, &cabinet->records.overrides, cabinet->now);
		arming_cancel(&cabinet->records.overrides);
		cabinet->encore.until = 0;
		game_act(&cabinet->game, control, cabinet->now);
		break;
	case CONTROL_GAME:
		return controls_select(cabinet, next_game(cabinet));
	case CONTROL_COIN:
		coin(cabinet, false);
		break;
	case CONTROL_SOLVE:
		game_solve(&cabinet->game, cabinet->now);
		break;
	case CONTROL_REPLAY:
		if (game_act(&cabinet->game, control, cabinet->now))
			break;
		encore_begin(&cabinet->encore, cabinet->now);
		/* The light show waits for its end. */
		cabinet->modes.used_at = cabinet->encore.until;
		break;
	default:
		game_act(&cabinet->game, control, cabinet->now);
	}
	return ACCEPTED;
}

enum result controls_act(struct cabinet *cabinet, enum control control)
{
	return act(cabinet, control, 0);
}

static enum result press_control(struct cabinet *cabinet, enum control button, int of_pad)
{
	enum control meant = gate_meaning(cabinet, button);

	if (meant != CONTROL_RESET || button == CONTROL_RESET)
		return act(cabinet, meant, of_pad);
	if (cabinet->records.overrides.reserved)
		return IGNORED_PAID;
	/* Players can reach a button that stands in for Reset, so it must not end a latched win. */
	game_act(&cabinet->game, CONTROL_RESET, cabinet->now);
	return ACCEPTED;
}

static enum result press_pad(struct cabinet *cabinet, int pad)
{
	enum result result;

	use(cabinet);
	if (!gate_pad_is_start(cabinet))
		return game_press(&cabinet->game, pad, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
	if (cabinet->now < cabinet->buttons.no_pad_start_until)
		return IGNORED_TOO_SOON;
	result = press_control(cabinet, CONTROL_START, cabinet->book->presets->of_pad[pad]);
	if (result == ACCEPTED && cabinet->game.terms.first_press_counts)
		game_press(&cabinet->game, pad, cabinet->now);
	return result;
}

static void press_in_service(struct cabinet *cabinet, int button)
{
	int turns_page = gate_has_button(cabinet, CONTROL_START) ? BUTTON(CONTROL_START)
								 : cabinet->rules->pads - 1;
	struct records *records = &cabinet->records;
	enum staff_page confirmed;

	if (button == turns_page &&
	    !staff_confirms(&cabinet->service.staff, button, cabinet->now)) {
		turn_page(cabinet);
		return;
	}
	confirmed = service_press(&cabinet->service, button, records, cabinet->now);
	if (confirmed == STAFF_GIVE_CREDIT)
		controls_set_totals(cabinet, EVENT_CREDITS, till_credits(records) + 1);
	else if (confirmed == STAFF_TICKETS_BY_HAND)
		controls_set_totals(cabinet, EVENT_TICKETS, 0);
	else if (confirmed == STAFF_COLLECT)
		controls_set_totals(cabinet, EVENT_COLLECT, 0);
}

/* Handles a switch. Switches work in every mode, and even just after a relay has switched. */
static void move_switch(struct cabinet *cabinet, int button, bool closed)
{
	if (button == BUTTON(CONTROL_SERVICE))
		controls_service(cabinet, closed);
	else if (button == BUTTON(CONTROL_ENABLE))
		arming_cancel(&cabinet->records.overrides);
	else if (closed)
		tickets_notch(&cabinet->tickets, &cabinet->records, cabinet->rules, cabinet->now);
	if (closed && button != BUTTON(CONTROL_SERVICE) && cabinet->modes.mode == MODE_SERVICE)
		service_press(&cabinet->service, button, &cabinet->records, cabinet->now);
}

static void press_coin(struct cabinet *cabinet)
{
	if (acceptor_press(&cabinet->acceptor, cabinet->rules, cabinet->frame.lit, cabinet->now))
		coin(cabinet, true);
}

enum result controls_press(struct cabinet *cabinet, int button, bool remote)
{
	if (cabinet->buttons.held & BIT(button))
		return IGNORED_HELD;
	buttons_hold(&cabinet->buttons, button, after(cabinet->now, cabinet->rules->stuck));
	if (button < MAX_PADS)
		dead_pads_press(&cabinet->dead_pads, &cabinet->records, button, remote);
	if (BIT(button) & SWITCHES << MAX_PADS)
		move_switch(cabinet, button, true);
	else if (button == BUTTON(CONTROL_COIN))
		press_coin(cabinet);
	else if (cabinet->now < cabinet->outputs.noisy_until)
		return IGNORED_RELAY_NOISE;
	else if (cabinet->modes.mode == MODE_SERVICE)
		press_in_service(cabinet, button);
	else if (!modes_allow_play(&cabinet->modes) && button != BUTTON(CONTROL_SOLVE) &&
		 button != BUTTON(CONTROL_RESET))
		return gate_mode(cabinet);
	else if (button < MAX_PADS)
		return press_pad(cabinet, button);
	else
		return press_control(cabinet, (enum control)(button - MAX_PADS), 0);
	return ACCEPTED;
}

void controls_release(struct cabinet *cabinet, int button, bool moved)
{
	buttons_release(&cabinet->buttons, button);
	if (button < MAX_PADS)
		game_release(&cabinet->game, button, cabinet->now);
	else if (button == BUTTON(CONTROL_SERVICE) || (button == BUTTON(CONTROL_ENABLE) && moved))
		move_switch(cabinet, button, false);
	else if (button == BUTTON(CONTROL_COIN) &&
		 acceptor_release(&cabinet->acceptor, cabinet->now) && moved)
		coin(cabinet, true);
}

void controls_found_held(struct cabinet *cabinet, int button)
{
	bool unpowered = button == BUTTON(CONTROL_COIN) &&
			 (cabinet->rules->outputs_wired & BIT(OUTPUT_COIN_ACCEPT));

	buttons_hold(&cabinet->buttons, button, unpowered ? NEVER : cabinet->now);
	buttons_expire(&cabinet->buttons, cabinet->now);
	arming_check_switch(&cabinet->records.overrides, cabinet->buttons.held);
	if (button == BUTTON(CONTROL_SERVICE))
		move_switch(cabinet, button, true);
}
