/*
 * The little of libgpiod that is needed. libgpiod1.c and libgpiod2.c provide it for its two
 * incompatible versions, and the tests have a fake. Each line is a request of its own, so that a
 * storm on one line cannot push another's edges out of a shared queue. Values are logical: true is
 * active. Failures set errno.
 */
#pragma once

#include "board/gpio/pin.h"

#define GPIO_CONSUMER "simond"
/* libgpiod 2 clears room for this many before each read, so a press pays for it. */
#define GPIO_READ_MAX 8

enum gpio_mode {
	GPIO_INPUT,
	GPIO_EDGES,
	GPIO_OUTPUT,
	GPIO_OPEN_DRAIN,
};

struct gpio_edge {
	usec_t time;
	bool active;
};

struct gpio_line;

/* A glob for the chips' device nodes. */
extern const char gpio_chip_pattern[];

/* How many edges the kernel keeps for the pin's line. */
int gpio_queue_depth(const struct pin *pin);

/* These copy a name into `name`, or return -1. */
int gpio_chip_label(const char *path, char *name, size_t size);
int gpio_line_holder(const char *path, int line, char *name, size_t size);
bool gpio_line_is_output(const char *path, int line);

/* An output starts at `active` and at no other level. The caller releases the line. */
struct gpio_line *gpio_request(const char *path, const struct pin *pin, enum gpio_mode mode,
			       bool active);
void gpio_release(struct gpio_line *line);

int gpio_set(struct gpio_line *line, bool active);
int gpio_get(struct gpio_line *line);
/* The line keeps the descriptor. */
int gpio_fd(struct gpio_line *line);
/* Returns how many it read, oldest first. */
int gpio_read(struct gpio_line *line, struct gpio_edge edges[GPIO_READ_MAX]);
