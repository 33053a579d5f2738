/* The state and the helper functions that each display driver uses. */
#pragma once

#include "board/display/display.h"
#include "board/gpio/line.h"
#include "board/runtime/device.h"

struct display {
	struct device *device;
	const struct display_settings *settings;
	struct line line[DISPLAY_LINES];
	int fd;		       /* a driver's bus, or -1; display.c closes it */
	uint32_t high;	       /* the set of lines that were last set high */
	bool shown;	       /* the last `show` succeeded */
	struct digits written; /* by that `show` */
	usec_t written_at;
	uint8_t pair[2];   /* the two characters that a one-digit display alternates */
	usec_t pair_since; /* when `pair` last changed */
};

/* Sets a line. A failure is reported after `show`, so a driver need not check each write. */
void display_set(struct display *display, int line, bool high);
/* Clocks out the low `count` bits, highest first, each on a rising edge. */
void display_shift(struct display *display, unsigned bits, int count);
void display_pulse(struct display *display, int line);
/* Returns the brightness setting on a chip's own scale of 0 to `top`. */
uint8_t display_brightness(const struct display *display, int top);
