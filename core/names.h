/* The public names of the core's values, as the config and the socket spell them. */
#pragma once

#include "core/catalog.h"
#include "core/notice.h"
#include "core/status.h"

extern const char *const control_names[CONTROL_COUNT];
extern const char *const cause_names[CAUSE_COUNT];
extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const phase_names[PHASE_COUNT];
extern const char *const mode_names[MODE_COUNT];
extern const char *const records_names[RECORDS_STATES];
extern const char *const hours_names[HOURS_STATES];
extern const char *const trait_names[TRAIT_COUNT];
extern const char *const notice_names[NOTICE_COUNT];

/* Returns a pad's name, such as "pad 1", or a control's name. */
const char *button_name(int button);
