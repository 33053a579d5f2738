/* Merges the edges of all lines into one stream of button events, in the order they happened. */
#pragma once

#include "board/bank.h"
#include "board/input/debounce.h"

#define BUTTONS_BATCH (2 * BUTTON_COUNT * BANK_READ_MAX)

struct buttons {
	struct debouncer debouncer;
	int first, count;
	struct edge batch[BUTTONS_BATCH];
};

/* What does not fit is dropped, and made up for when the level is next read. */
void buttons_add(struct buttons *buttons, const struct edge *edges, int count);
/* The time of the newest edge that is waiting, or 0. */
usec_t buttons_horizon(const struct buttons *buttons);
/* Takes the next event, if one happened at or before `until`. */
bool buttons_next(struct buttons *buttons, usec_t until, struct event *event);
usec_t buttons_deadline(const struct buttons *buttons);
