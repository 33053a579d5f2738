/* The controls: what stands between one and the game, and those that are no part of a game. */
#include "core/cabinet/parts.h"

static int next_game(const struct cabinet *cabinet)
{
	const struct numbers *games = &cabinet->rules->games;

	return games->item[(numbers_find(games, (int)cabinet->game.id) + 1) % games->count];
}

enum result action_select(struct cabinet *cabinet, int id)
{
	if (numbers_find(&cabinet->rules->games, id) < 0)
		return IGNORED_NOT_OFFERED;
	if (game_in_progress(&cabinet->game))
		return IGNORED_IN_PHASE;
	mode_rouse(cabinet);
	game_select(&cabinet->game, (enum game_id)id, cabinet->now);
	show_sign(cabinet, game_type(&cabinet->game)->sign);
	return ACCEPTED;
}

static enum result would_start(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;

	/* That is the next round, and no new game. */
	if (game_paused(game))
		return ACCEPTED;
	if (cabinet->records.latched)
		return IGNORED_LATCHED;
	if (stuck_bars_start(cabinet))
		return IGNORED_STUCK;
	if (cabinet->rules->coins_per_game && (cabinet->faults & BIT(FAULT_GPIO)))
		return IGNORED_OUT_OF_ORDER;
	if (cabinet->paid)
		return IGNORED_PAID;
	return cabinet_credits(cabinet) < cabinet->rules->coins_per_game ? IGNORED_NO_CREDIT
									 : ACCEPTED;
}

enum result cabinet_would(const struct cabinet *cabinet, enum control control)
{
	const struct game *game = &cabinet->game;

	if (control == CONTROL_COIN || control == CONTROL_SOLVE || control == CONTROL_RESET)
		return ACCEPTED;
	if (cabinet->mode == MODE_SERVICE)
		return control == CONTROL_START ? ACCEPTED : IGNORED_IN_SERVICE;
	if (cabinet->mode == MODE_ASLEEP)
		return IGNORED_ASLEEP;
	if (control == CONTROL_GAME)
		return game_in_progress(game) ? IGNORED_IN_PHASE : ACCEPTED;
	if (!game_accepts(game, control))
		return IGNORED_IN_PHASE;
	return control == CONTROL_START ? would_start(cabinet) : ACCEPTED;
}

static void start(struct cabinet *cabinet)
{
	if (cabinet->mode == MODE_SERVICE) {
		service_next_page(cabinet);
		return;
	}
	cabinet->paid = cabinet->rules->coins_per_game;
	game_act(&cabinet->game, CONTROL_START, cabinet->now);
}

enum result action_reset_game(struct cabinet *cabinet)
{
	game_act(&cabinet->game, CONTROL_RESET, cabinet->now);
	return ACCEPTED;
}

enum result action_do(struct cabinet *cabinet, enum control control)
{
	enum result result = cabinet_would(cabinet, control);

	if (control != CONTROL_COIN)
		mode_rouse(cabinet);
	if (result == IGNORED_NO_CREDIT)
		show_price(cabinet);
	if (result != ACCEPTED)
		return result;
	switch (control) {
	case CONTROL_START:
		start(cabinet);
		break;
	case CONTROL_RESET:
		cabinet->records.latched = false;
		return action_reset_game(cabinet);
	case CONTROL_GAME:
		return action_select(cabinet, next_game(cabinet));
	case CONTROL_COIN:
		books_coin(cabinet, false);
		break;
	case CONTROL_SOLVE:
		game_solve(&cabinet->game, cabinet->now);
		break;
	default:
		game_act(&cabinet->game, control, cabinet->now);
	}
	return ACCEPTED;
}

enum result action_interrupt(struct cabinet *cabinet)
{
	cabinet->paid = 0;
	return game_interrupt(&cabinet->game, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
}
