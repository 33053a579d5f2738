/* The 40-pin header of a Raspberry Pi. */
#pragma once

#include "core/base.h"

#define HEADER_PINS 40
#define HEADER_GPIOS 28

/* Positions count from 1. Returns the BCM number there, or -1 for a power pin. */
int header_gpio(int position);
int header_position(int gpio);
/* "3.3 V", "5 V" or "ground"; NULL for a GPIO. */
const char *header_power(int position);
/* Whether a GPIO chip with this label is the one behind the header. */
bool header_has_label(const char *label);
