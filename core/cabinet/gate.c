#include "core/cabinet/gate.h"

uint32_t gate_working_pads(const struct cabinet *cabinet)
{
	return FIRST_BITS(cabinet->rules->pads) & ~cabinet->buttons.lost & ~cabinet->outputs.lost;
}

uint32_t gate_usable_pads(const struct cabinet *cabinet)
{
	uint32_t working = gate_working_pads(cabinet);

	/* If no pad works, a free game can still be played by ear, or through a client. */
	return (working ? working : FIRST_BITS(cabinet->rules->pads)) & ~cabinet->buttons.stuck;
}

bool gate_payout_lost(const struct cabinet *cabinet)
{
	bool lost = (cabinet->outputs.lost & (BIT(OUTPUT_WIN) | BIT(OUTPUT_MOTOR))) ||
		    (cabinet->buttons.lost & BIT(BUTTON(CONTROL_NOTCH)));

	return lost && !cabinet->game.type->wins_nothing;
}

bool gate_has_button(const struct cabinet *cabinet, enum control control)
{
	uint32_t unusable = cabinet->buttons.stuck | cabinet->buttons.lost;

	return (cabinet->rules->wired & BIT(control)) && !(unusable & BIT(BUTTON(control)));
}

enum control gate_meaning(const struct cabinet *cabinet, enum control button)
{
	enum control other = game_stand_in(&cabinet->game, button);

	return gate_has_button(cabinet, other) ? button : other;
}

bool gate_pad_is_start(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	bool stands_in = !gate_has_button(cabinet, CONTROL_START);

	if (game->phase != PHASE_IDLE)
		return stands_in &&
		       (game_paused(game) || (game->may_restart && cabinet->rules->pad_starts));
	return cabinet->rules->pad_starts && (stands_in || !game->type->waits_for_start);
}

static bool enough_pads(const struct game *game, uint32_t pads)
{
	return !(game->terms.needed_pads & ~pads) && bit_count(pads) >= game->terms.fewest_pads;
}

/* Returns what prevents a new game, apart from a lack of credits. */
static enum result gate_game(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;
	uint32_t all = FIRST_BITS(cabinet->rules->pads), stuck = cabinet->buttons.stuck & all;
	int price = cabinet->rules->coins_per_game;

	if (cabinet->schedule.closed)
		return IGNORED_ASLEEP;
	if (cabinet->records.overrides.latched)
		return IGNORED_LATCHED;
	/* This is asked before each lamp is lit, and nearly always every part works. */
	if (!(stuck | cabinet->buttons.lost | cabinet->outputs.lost))
		return ACCEPTED;
	if (stuck && (price || !enough_pads(game, game->usable)))
		return IGNORED_STUCK;
	if (!enough_pads(game, game->usable) ||
	    (price && (gate_working_pads(cabinet) != all || gate_payout_lost(cabinet))))
		return IGNORED_OUT_OF_ORDER;
	return ACCEPTED;
}

static enum result gate_start(const struct cabinet *cabinet)
{
	enum result result = gate_game(cabinet);

	/* In a paused game, Start begins the next round, which has been paid for already. */
	if (game_paused(&cabinet->game))
		return ACCEPTED;
	if (result != ACCEPTED)
		return result;
	if (cabinet->records.overrides.reserved)
		return IGNORED_PAID;
	if (game_start_goes_on(&cabinet->game))
		return ACCEPTED;
	return cabinet->records.credits < cabinet->rules->coins_per_game ? IGNORED_NO_CREDIT
									 : ACCEPTED;
}

/* A Hint or a skip may start a game too, but it must neither spend a credit nor wipe out a win. */
static enum result gate_helped_start(const struct cabinet *cabinet, enum control control)
{
	enum result result = gate_game(cabinet);

	/* A skip needs no pad, and is the way past a stage whose pad is broken. */
	if (control == CONTROL_SKIP && (result == IGNORED_OUT_OF_ORDER || result == IGNORED_STUCK))
		result = ACCEPTED;
	if (result == ACCEPTED &&
	    (cabinet->rules->coins_per_game || win_stands(&cabinet->records.overrides)))
		return IGNORED_IN_PHASE;
	return result;
}

bool gate_takes_coins(const struct cabinet *cabinet)
{
	return cabinet->rules->coins_per_game && modes_allow_play(&cabinet->modes) &&
	       cabinet->records_state == RECORDS_READY &&
	       (cabinet->rules->wired & BIT(CONTROL_COIN)) &&
	       !(cabinet->buttons.lost & BIT(BUTTON(CONTROL_COIN))) &&
	       (cabinet->rules->pad_starts || gate_has_button(cabinet, CONTROL_START)) &&
	       gate_game(cabinet) == ACCEPTED;
}

enum result gate_mode(const struct cabinet *cabinet)
{
	if (cabinet->modes.loading)
		return IGNORED_LOADING;
	return cabinet->modes.disabled ? IGNORED_DISABLED : IGNORED_ASLEEP;
}

enum result gate_action(const struct cabinet *cabinet, enum control control)
{
	const struct game *game = &cabinet->game;

	if (control == CONTROL_SOLVE || control == CONTROL_RESET)
		return ACCEPTED;
	if (cabinet->modes.mode == MODE_SERVICE)
		return control == CONTROL_START ? ACCEPTED : IGNORED_IN_SERVICE;
	if (control == CONTROL_COIN)
		return ACCEPTED;
	if (!modes_allow_play(&cabinet->modes))
		return gate_mode(cabinet);
	if (control == CONTROL_GAME)
		return game_in_progress(game) ? IGNORED_IN_PHASE : ACCEPTED;
	if (control == CONTROL_REPLAY && encore_is_ready(&cabinet->encore, game))
		return cabinet->records.overrides.latched ? IGNORED_LATCHED : ACCEPTED;
	if (!game_accepts(game, control))
		return IGNORED_IN_PHASE;
	if (game->phase == PHASE_IDLE && (control == CONTROL_HINT || control == CONTROL_SKIP))
		return gate_helped_start(cabinet, control);
	return control == CONTROL_START ? gate_start(cabinet) : ACCEPTED;
}
