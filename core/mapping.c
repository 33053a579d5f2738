/* What a button means. This stands outside the rules, so that a small panel can play any game. */
#include "core/parts.h"

static enum verdict press_pad(struct cabinet *cabinet, int pad)
{
	mode_rouse(cabinet);
	if (cabinet->game.phase != PHASE_IDLE)
		return game_press(&cabinet->game, pad, cabinet->now) ? ACCEPTED : IGNORED_IN_PHASE;
	if (cabinet->now < cabinet->no_start_until)
		return IGNORED_TOO_SOON;
	return cabinet_act(cabinet, CONTROL_START);
}

enum verdict mapping_press(struct cabinet *cabinet, int button)
{
	if (cabinet->held & BIT(button))
		return IGNORED_HELD;
	cabinet->held |= BIT(button);
	if (button < MAX_PADS)
		return press_pad(cabinet, button);
	return cabinet_act(cabinet, (enum control)(button - MAX_PADS));
}

void mapping_release(struct cabinet *cabinet, int button)
{
	cabinet->held &= ~BIT(button);
	if (button < MAX_PADS)
		game_release(&cabinet->game, button, cabinet->now);
}
