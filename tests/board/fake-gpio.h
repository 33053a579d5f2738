/* A GPIO back end with no kernel behind it: a Pi's header, and one expander. */
#pragma once

#include "board/gpio/gpio.h"

#define FAKE_LINES 28
#define FAKE_QUEUE (2 * GPIO_READ_MAX)

struct gpio_line {
	const char *holder; /* the name of another program that holds the line */
	bool held;
	enum gpio_mode mode;
	enum pull pull;
	bool level; /* logical */
	int requests;
	int activations;
	int queued; /* edges */
	int pipe[2];
	struct fake_chip *chip;
};

struct fake_chip {
	const char *label;
	bool unplugged;
	struct gpio_line line[FAKE_LINES];
};

extern struct fake_chip fake_header, fake_expander;

/* Changes an input's level, and queues the edge unless the queue is full. */
void fake_edge(struct gpio_line *line, bool active, usec_t time);
