/* The seven-segment display: a device whose value is struct digits. */
#pragma once

#include "board/settings/display.h"

/* Left to right; segments a to g in bits 0 to 6, and the decimal point in bit 7. */
struct digits {
	uint8_t segments[MAX_DIGITS];
};

struct display;

struct display_type {
	uint32_t open_drain; /* the set of enum display_line that are open-drain */
	bool acknowledges;   /* the chip replies, so a missing display is detected */
	int (*open)(struct display *display); /* may be NULL; the lines are already held */
	/* Writes every register, so that a chip that lost power or was scrambled is repaired. */
	int (*show)(struct display *display, const uint8_t *segments);
	/* May be NULL. Learns whether the display is there, at less cost than `show`. */
	int (*check)(struct display *display);
};
