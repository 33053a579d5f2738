/* What a button means. This stands outside the rules, so that a small panel can play any game. */
#include "core/cabinet/parts.h"

/* A stuck control is as good as none. */
static bool wired(const struct cabinet *cabinet, enum control control)
{
	return cabinet->rules->wired & ~(cabinet->stuck >> MAX_PADS) & BIT(control);
}

enum control mapping_control(const struct cabinet *cabinet, enum control control)
{
	const struct game *game = &cabinet->game;
	enum control other = control;

	if (control == CONTROL_STRICT)
		other = CONTROL_REPLAY;
	else if (control == CONTROL_START && game->phase != PHASE_IDLE)
		other = game->phase == PHASE_BETWEEN ? CONTROL_NEXT : CONTROL_RESET;
	return game_type(game)->self_paced && !wired(cabinet, other) ? other : control;
}

static bool pad_is_start(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;

	if (!wired(cabinet, CONTROL_START))
		return game->phase == PHASE_IDLE || game_paused(game);
	return game->phase == PHASE_IDLE && !game_type(game)->self_paced;
}

static enum result press_control(struct cabinet *cabinet, enum control control)
{
	enum control meant = mapping_control(cabinet, control);

	if (meant == CONTROL_RESET && control != CONTROL_RESET)
		return action_reset_game(cabinet);
	return action_do(cabinet, meant);
}

static enum result press_pad(struct cabinet *cabinet, int pad)
{
	mode_rouse(cabinet);
	if (!pad_is_start(cabinet))
		return game_press(&cabinet->game, pad, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
	if (cabinet->now < cabinet->no_start_until)
		return IGNORED_TOO_SOON;
	return press_control(cabinet, CONTROL_START);
}

static void press_in_service(struct cabinet *cabinet, int button)
{
	int last_pad = cabinet->rules->pads - 1;

	if (button == (wired(cabinet, CONTROL_START) ? BUTTON(CONTROL_START) : last_pad))
		service_next_page(cabinet);
	else
		service_press(cabinet, button);
}

static void hold(struct cabinet *cabinet, int button)
{
	bool exempt = button == BUTTON(CONTROL_SERVICE);

	cabinet->held |= BIT(button);
	cabinet->stuck_at[button] = exempt ? NEVER : after(cabinet->now, cabinet->rules->stuck);
}

enum result mapping_press(struct cabinet *cabinet, int button)
{
	if (cabinet->held & BIT(button))
		return IGNORED_HELD;
	hold(cabinet, button);
	if (button == BUTTON(CONTROL_SERVICE))
		mode_service(cabinet, true);
	else if (button == BUTTON(CONTROL_COIN))
		books_coin(cabinet, true);
	else if (cabinet->now < cabinet->deaf_until)
		return IGNORED_RELAY_NOISE;
	else if (cabinet->mode == MODE_SERVICE)
		press_in_service(cabinet, button);
	else if (cabinet->mode == MODE_ASLEEP && button != BUTTON(CONTROL_SOLVE) &&
		 button != BUTTON(CONTROL_RESET))
		return IGNORED_ASLEEP;
	else if (button < MAX_PADS)
		return press_pad(cabinet, button);
	else
		return press_control(cabinet, (enum control)(button - MAX_PADS));
	return ACCEPTED;
}

void mapping_release(struct cabinet *cabinet, int button)
{
	cabinet->held &= ~BIT(button);
	stuck_set(cabinet, cabinet->stuck & ~BIT(button));
	if (button < MAX_PADS)
		game_release(&cabinet->game, button, cabinet->now);
	else if (button == BUTTON(CONTROL_SERVICE))
		mode_service(cabinet, false);
}

void mapping_found_held(struct cabinet *cabinet, int button)
{
	hold(cabinet, button);
	if (button == BUTTON(CONTROL_SERVICE))
		mode_service(cabinet, true);
	else
		stuck_set(cabinet, cabinet->stuck | BIT(button));
}
