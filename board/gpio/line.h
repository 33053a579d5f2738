/* The GPIO line of a pin: either held, or missing with a cause that can be shown to the owner. */
#pragma once

#include "board/gpio/chip.h"
#include "board/gpio/gpio.h"

struct line {
	const struct pin *pin;	     /* NULL if nothing is wired */
	struct gpio_line *handle;    /* NULL while the line is not held */
	char cause[CAUSE_SIZE + 16]; /* why it is not held; completes "the line is ..." */
};

/* Finds the pin's chip and calls gpio_request(). Returns whether the line is now held. */
bool line_request(struct line *line, struct chip_finder *finder, enum gpio_mode mode, bool active);
void line_release(struct line *line);
/* These two release a line that has failed, and record errno or `cause` as the reason. */
void line_fail_errno(struct line *line);
void line_fail(struct line *line, const char *cause);

/* These two return -1 if the line is not held. If the call fails, they also release the line. */
int line_set(struct line *line, bool active);
int line_get(struct line *line);

/*
 * Writes a "cause; fix" message for the wired lines that are not held. Returns false, and does not
 * touch `text`, if there are none.
 */
bool lines_explain(const struct line *lines, int count, char *text, size_t size);
