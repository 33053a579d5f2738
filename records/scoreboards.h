/*
 * Scoreboards as JSON. One that is empty is left out.
 *
 *     { GAME: { PRESET: { "scores": [...], "today": TOP, "month": TOP, "ever": TOP }, ... }, ... }
 *     TOP is [began, [score, mistakes, seconds, minute], ...]
 */
#pragma once

#include <jansson.h>

#include "core/scoreboards.h"

extern const char *const top_names[TOP_KINDS];

/* Gives the card's own scoreboards, or those that restores have brought. */
json_t *scoreboards_to_json(const struct scoreboards *boards, bool is_brought);
/* Adds the games of `object`, which may be NULL. Returns false if a value is bad. */
bool scoreboards_add_json(struct scoreboards *boards, const json_t *object, bool is_brought);
/* Returns a new object. Either of the two may be NULL. */
json_t *scoreboards_combine_json(const json_t *a, enum combining how, const json_t *b);
