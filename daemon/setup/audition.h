#pragma once

#include "daemon/config/config.h"

/* Plays each pad's note on the config's buzzer, or else on its card, and says which that was. */
bool audition(const struct config *config);
