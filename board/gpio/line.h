/* A line that is held for a pin, or the reason why it is not. */
#pragma once

#include "board/gpio/chip.h"
#include "board/gpio/gpio.h"

struct line {
	const struct pin *pin;	     /* NULL if nothing is wired */
	struct gpio_line *handle;    /* NULL while it is not held */
	char cause[CAUSE_SIZE + 16]; /* why not: words to follow "is" or "are" */
};

/* As gpio_request(). Returns whether it is held. */
bool line_request(struct line *line, struct chip_finder *finder, enum gpio_mode mode, bool active);
void line_release(struct line *line);
/* Gives up a line that has failed with errno. */
void line_fail_errno(struct line *line);
void line_fail(struct line *line, const char *cause);

/* These lose a line that fails. They return -1 then, and for one that is not held. */
int line_set(struct line *line, bool active);
int line_get(struct line *line);

/* Names the wired lines that are not held, with each cause and fix. Returns whether any is. */
bool lines_explain(const struct line *lines, int count, char *text, size_t size);
