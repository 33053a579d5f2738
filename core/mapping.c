/* What a button means. This stands outside the rules, so that a small panel can play any game. */
#include "core/parts.h"

static bool wired(const struct cabinet *cabinet, enum control control)
{
	return cabinet->rules->wired & BIT(control);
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

static enum verdict press_control(struct cabinet *cabinet, enum control control)
{
	return cabinet_act(cabinet, mapping_control(cabinet, control));
}

static enum verdict press_pad(struct cabinet *cabinet, int pad)
{
	mode_rouse(cabinet);
	if (!pad_is_start(cabinet))
		return game_press(&cabinet->game, pad, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
	if (cabinet->now < cabinet->no_start_until)
		return IGNORED_TOO_SOON;
	return press_control(cabinet, CONTROL_START);
}

enum verdict mapping_press(struct cabinet *cabinet, int button)
{
	if (cabinet->held & BIT(button))
		return IGNORED_HELD;
	cabinet->held |= BIT(button);
	if (button < MAX_PADS)
		return press_pad(cabinet, button);
	return press_control(cabinet, (enum control)(button - MAX_PADS));
}

void mapping_release(struct cabinet *cabinet, int button)
{
	cabinet->held &= ~BIT(button);
	if (button < MAX_PADS)
		game_release(&cabinet->game, button, cabinet->now);
}
