/* What the config gives this cabinet. It rarely changes, so events leave it out. */
#pragma once

#include "daemon/control/status.h"

json_t *setup_describe(const struct status_view *view);
/* Returns NULL if the config does not say what a coin is worth. */
json_t *setup_coin_value(const struct config *config);
