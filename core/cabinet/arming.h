/* Whether the cabinet is enabled: by an operator's command, or else its switch, or else its rules.
 */
#pragma once

#include "core/records.h"

/* In these functions, `held` is the set of buttons that are down. */

bool arming_enabled(const struct rules *rules, const struct overrides *overrides, uint32_t held);
/* Notes an operator's `enable` or `disable`. `lost` is the set of buttons that do not work. */
void arming_command(struct overrides *overrides, bool enabled, uint32_t held, uint32_t lost);
/* Ends the override. A Reset does this, and so does a movement of the switch. */
void arming_cancel(struct overrides *overrides);
/* Ends the override if the switch was open at the command, and has been found closed since. */
void arming_check_switch(struct overrides *overrides, uint32_t held);
