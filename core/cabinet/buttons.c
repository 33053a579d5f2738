#include "core/cabinet/buttons.h"

#define START_GUARD SECONDS(1)

void buttons_hold(struct buttons *buttons, int button, usec_t stuck_at)
{
	buttons->held |= BIT(button);
	buttons->stuck_at[button] = BIT(button) & SWITCHES << MAX_PADS ? NEVER : stuck_at;
}

void buttons_release(struct buttons *buttons, int button)
{
	buttons->held &= ~BIT(button);
	buttons->stuck &= ~BIT(button);
}

usec_t buttons_deadline(const struct buttons *buttons)
{
	usec_t earliest = NEVER;

	FOR_EACH_BIT(button, buttons->held & ~buttons->stuck)
		earliest = MIN(earliest, buttons->stuck_at[button]);
	return earliest;
}

void buttons_expire(struct buttons *buttons, usec_t now)
{
	FOR_EACH_BIT(button, buttons->held) {
		if (buttons->stuck_at[button] <= now)
			buttons->stuck |= BIT(button);
	}
}

void buttons_bar_pad_start(struct buttons *buttons, usec_t now)
{
	buttons->no_pad_start_until = now + START_GUARD;
}
