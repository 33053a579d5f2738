/* From a pin as the owner wrote it to a requested line, or to words that say why not. */
#pragma once

#include "board/gpio/gpio.h"
#include "board/runtime/device.h"

/* Remembers the last chip it looked up, since most pins share one. */
struct claimer {
	struct device *device; /* is told of failures */
	const char *header;    /* the header's chip; empty to find it by a Pi's labels */
	char name[CHIP_NAME_SIZE];
	char path[32];
};

/* As gpio_request(). */
struct gpio_line *line_request(struct claimer *claimer, const struct pin *pin, enum gpio_mode mode,
			       bool active);
/* For errno from a line that was working. Returns -1. */
int line_lost(struct device *device, const struct pin *pin);
bool header_has_label(const char *label);
