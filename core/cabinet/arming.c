#include "core/cabinet/arming.h"

#define SWITCH BIT(BUTTON(CONTROL_ENABLE))

bool arming_enabled(const struct rules *rules, const struct overrides *overrides, uint32_t held)
{
	bool wired = rules->wired & BIT(CONTROL_ENABLE), closed = held & SWITCH;

	/* The switch may also have moved while the power was off. */
	if (overrides->arming != ARMING_NONE && (!wired || closed == overrides->armed_closed))
		return overrides->arming == ARMING_ENABLED;
	return wired ? closed : rules->enabled;
}

void arming_command(struct overrides *overrides, bool enabled, uint32_t held, uint32_t lost)
{
	overrides->arming = enabled ? ARMING_ENABLED : ARMING_DISABLED;
	/* A switch that is lost may come back closed, which must not undo a `disable`. */
	overrides->armed_closed = ((enabled ? held : held | lost) & SWITCH) != 0;
	overrides->given |= OVERRIDE_ARMING;
}

void arming_cancel(struct overrides *overrides)
{
	overrides->arming = ARMING_NONE;
	overrides->armed_closed = false;
	overrides->given |= OVERRIDE_ARMING;
}

void arming_check_switch(struct overrides *overrides, uint32_t held)
{
	if ((held & SWITCH) && !overrides->armed_closed)
		overrides->arming = ARMING_NONE;
}
