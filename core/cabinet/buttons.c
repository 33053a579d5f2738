/* Buttons that stay down are set aside until they are released. */
#include "core/cabinet/parts.h"

void stuck_set(struct cabinet *cabinet, uint32_t buttons)
{
	if (buttons & ~cabinet->stuck & PAD_BUTTONS)
		action_interrupt(cabinet);
	cabinet->stuck = buttons;
	cabinet->game.usable = FIRST_BITS(cabinet->rules->pads) & ~buttons;
}

bool stuck_bars_start(const struct cabinet *cabinet)
{
	const struct game *game = &cabinet->game;

	return (cabinet->stuck & PAD_BUTTONS) &&
	       (cabinet->rules->coins_per_game || (game->terms.needed_pads & cabinet->stuck) ||
		bit_count(game->usable) < game->terms.fewest_pads);
}

usec_t stuck_deadline(const struct cabinet *cabinet)
{
	usec_t earliest = NEVER;

	FOR_EACH_BIT(button, cabinet->held & ~cabinet->stuck)
		earliest = MIN(earliest, cabinet->stuck_at[button]);
	return earliest;
}

void stuck_expire(struct cabinet *cabinet)
{
	FOR_EACH_BIT(button, cabinet->held & ~cabinet->stuck) {
		if (cabinet->stuck_at[button] <= cabinet->now)
			stuck_set(cabinet, cabinet->stuck | BIT(button));
	}
}
