/*
 * A thin wrapper round libgpiod. libgpiod1.c and libgpiod2.c implement it for the library's two
 * incompatible versions, and the tests have a fake.
 *
 * Each line is requested separately, so that a storm of edges on one line cannot push another
 * line's edges out of a shared queue. Values are logical: true means active. Failures set errno.
 */
#pragma once

#include "board/settings/pin.h"

#define GPIO_CONSUMER "simond"
/* Edges per read. Keep it small: libgpiod 2 clears this many before each read, delaying a press. */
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

/* Returns how many edges the kernel can queue for the pin's line. */
int gpio_queue_depth(const struct pin *pin);

/* These two copy the chip's label or the line's consumer into `name`. They return -1 on failure. */
int gpio_chip_label(const char *path, char *name, size_t size);
int gpio_line_holder(const char *path, int line, char *name, size_t size);
bool gpio_line_is_output(const char *path, int line);

/*
 * Requests a line, or returns NULL. An output starts at the level `active`, and is never driven to
 * the other level first. The caller releases the line with gpio_release().
 */
struct gpio_line *gpio_request(const char *path, const struct pin *pin, enum gpio_mode mode,
			       bool active);
void gpio_release(struct gpio_line *line);

int gpio_set(struct gpio_line *line, bool active);
int gpio_get(struct gpio_line *line);
/* Returns the descriptor to poll for edges. The line still owns it. */
int gpio_fd(struct gpio_line *line);
/* Reads waiting edges, oldest first. Returns their count, or -1. */
int gpio_read(struct gpio_line *line, struct gpio_edge edges[GPIO_READ_MAX]);
