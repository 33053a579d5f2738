#pragma once

#include "config/config.h"

/*
 * Plays four notes on the config's buzzer, or else on its sound card, and prints the device's
 * state. Returns whether the device reported that it works.
 */
bool audition(const struct config *config);
