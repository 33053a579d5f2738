/* A button on a GPIO line. */
#pragma once

#include "board/gpio/line.h"
#include "board/input/queue.h"
#include "board/runtime/device.h"

/* The caller fills in the first four fields, and zeroes the rest. */
struct gpio_button {
	struct line *line;
	struct device *device; /* its `due` is set to 0 when the line is lost */
	const struct edge_sink *sink;
	int number;

	struct watch watch;
	bool level_sent; /* EDGE_FIRST was sent for this request of the line */
	bool closed;	 /* the last level sent */
};

/* Requests the line if it is not held. Then reads its waiting edges and its level. */
void gpio_button_check(struct gpio_button *button, struct chip_finder *finder);
void gpio_button_close(struct gpio_button *button);
