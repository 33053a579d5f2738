#include "core/cabinet/win.h"

/* The pause between the pulses of two wins. */
#define PULSE_GAP MS(300)
#define CALL_TIMEOUT SECONDS(5)

bool win_begin(struct win *win, const struct rules *rules, struct overrides *overrides, usec_t now)
{
	bool is_new = !win_stands(overrides);

	/* Once the pulse is over, a second Solve gives another, for a lock that has shut again. */
	if (rules->win_hold && (is_new || now >= win->pulses.until))
		pulses_add(&win->pulses, rules->win_hold, PULSE_GAP, now);
	if (rules_latch(rules)) {
		overrides->latched = true;
		overrides->given |= OVERRIDE_LATCH;
	}
	if (!is_new)
		return false;
	overrides->won = true;
	overrides->win_id = win->next_id++;
	overrides->win_unconfirmed = rules->calls_on_win;
	overrides->given |= OVERRIDE_WON | OVERRIDE_CALL;
	win->due = true;
	win->overdue_at = now + CALL_TIMEOUT;
	return true;
}

void win_forget(struct overrides *overrides)
{
	overrides->won = false;
	overrides->given |= OVERRIDE_WON;
}

void win_reset(struct win *win, struct overrides *overrides, usec_t now)
{
	win->pulses.until = MIN(win->pulses.until, now);
	overrides->latched = false;
	overrides->given |= OVERRIDE_LATCH;
}

bool win_output(const struct win *win, const struct rules *rules, const struct overrides *overrides,
		struct frame *frame)
{
	return (overrides->latched && !rules->win_hold) ||
	       pulses_active(&win->pulses, rules->win_hold, PULSE_GAP, frame);
}

bool win_call_is_overdue(const struct win *win, const struct rules *rules,
			 const struct overrides *overrides, usec_t now)
{
	return rules->calls_on_win && overrides->win_unconfirmed &&
	       (now >= win->overdue_at || (win->due && !win_stands(overrides)));
}

usec_t win_deadline(const struct win *win, const struct overrides *overrides, usec_t now)
{
	return overrides->win_unconfirmed && now < win->overdue_at ? win->overdue_at : NEVER;
}
