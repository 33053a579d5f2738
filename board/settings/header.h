/* The 40-pin header of a Raspberry Pi. */
#pragma once

#include "core/base.h"

#define HEADER_PINS 40
#define HEADER_GPIOS 28

/* Returns the BCM number at a position (1 to 40), or -1 for a power or ground pin. */
int header_gpio(int position);
int header_position(int gpio);
/* Returns "3.3 V", "5 V" or "ground" for a position, or NULL for a GPIO. */
const char *header_power(int position);
/* Returns whether a GPIO chip with this label drives a Pi's header. */
bool header_has_label(const char *label);
