/* A button on a GPIO line. */
#pragma once

#include "board/gpio/line.h"
#include "board/input/queue.h"
#include "board/runtime/device.h"

/* Fill in the first four. */
struct gpio_button {
	struct line *line;
	struct device *device; /* is made due when the line is lost */
	const struct edge_sink *sink;
	int number;

	struct watch watch;
	bool level_sent; /* its first level was sent */
	bool closed;	 /* as last heard */
};

/* Requests the line if it is not held, and otherwise reads its level again. */
void gpio_button_check(struct gpio_button *button, struct chip_finder *finder);
void gpio_button_close(struct gpio_button *button);
