/* The configs with which the set-up begins, one for each kind of cabinet. */
#pragma once

#include <stdio.h>

struct starter {
	const char *kind;
	const char *rules;
	const char *presets; /* NULL for the classic game's own easy and hard */
	const char *wiring;  /* of the kind's picture, where that is not the default */
};

/* The table ends with a row that has no kind. */
extern const struct starter starters[];

/* Returns NULL if there is no such kind. */
const struct starter *starter_find(const char *kind);
/* Writes the start of a config: the rules and the presets, but no wiring. */
void starter_print(const struct starter *starter, FILE *out);
