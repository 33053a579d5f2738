/* What a driver is given to work with. */
#pragma once

#include "board/display/display.h"
#include "board/gpio/line.h"
#include "board/runtime/device.h"

struct display {
	struct device *device;
	const struct display_settings *settings;
	struct line line[DISPLAY_LINES];
	int fd; /* closed for the driver, unless negative */
	uint32_t high;
	bool shown;
	uint8_t pair[2];   /* that a lone digit has been showing, */
	usec_t pair_since; /* since then */
};

/* A failure is kept and reported after `show`, so a driver need not check each write. */
void display_set(struct display *display, int line, bool high);
/* Clocks out the low `count` bits, highest first, each on a rising edge. */
void display_shift(struct display *display, unsigned bits, int count);
void display_pulse(struct display *display, int line);
/* The brightness setting on a chip's own scale of 0 to `top`. */
uint8_t display_brightness(const struct display *display, int top);
