/* Messages as a person reads them. */
#pragma once

#include "protocol/client.h"

/* One of the things that only this game reports. */
struct figure_text {
	char label[32];
	char value[3 * MAX_STEPS + 1]; /* such as "7", or "1 3 1"; empty for an empty list */
};

void print_for_people(const json_t *message);
/* Returns false past the last. */
bool figure_text(const json_t *status, int index, struct figure_text *text);

#define RESULT_TEXT_SIZE 48
/* Says how the last game ended, as in "lost (too slow)". Returns false if there is no result. */
bool result_text(const json_t *status, char text[RESULT_TEXT_SIZE]);
