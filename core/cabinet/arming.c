#include "core/cabinet/arming.h"

#define SWITCH BIT(BUTTON(CONTROL_ENABLE))

bool arming_enabled(const struct rules *rules, const struct records *records, uint32_t held)
{
	bool wired = rules->wired & BIT(CONTROL_ENABLE), closed = held & SWITCH;

	/* The switch may also have moved while the power was off. */
	if (records->arming != ARMING_NONE && (!wired || closed == records->armed_closed))
		return records->arming == ARMING_ENABLED;
	return wired ? closed : rules->enabled;
}

void arming_order(struct records *records, bool enabled, uint32_t held, uint32_t lost)
{
	records->arming = enabled ? ARMING_ENABLED : ARMING_DISABLED;
	/* A switch that is lost may come back closed, which must not undo a `disable`. */
	records->armed_closed = ((enabled ? held : held | lost) & SWITCH) != 0;
}

void arming_forget(struct records *records)
{
	records->arming = ARMING_NONE;
	records->armed_closed = false;
}
