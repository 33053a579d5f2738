/* Whether the cabinet is enabled: by an operator's word, or else its switch, or else its rules. */
#pragma once

#include "core/records.h"

/* `held` is the set of buttons that are down. */
bool arming_enabled(const struct rules *rules, const struct records *records, uint32_t held);
void arming_order(struct records *records, bool enabled, uint32_t held, uint32_t lost);
/* At a Reset, and when the switch moves. */
void arming_forget(struct records *records);
