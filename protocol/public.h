/*
 * What someone with no secret may see. Each result is built from a list of allowed fields, so a new
 * field is private until it is added to its list. No list has the takings. The caller owns each
 * result.
 */
#pragma once

#include <jansson.h>

#include "core/base.h"

/*
 * Returns the public part of a status, an event, a frame or a refusal, or NULL for NULL. While the
 * game has a fixed answer, it never says which pad is lit, sounded, pressed or asked for.
 */
json_t *public_status(const json_t *status);
json_t *public_stats(const json_t *stats);
json_t *public_top(const json_t *top);
/* Returns the data of /show. It never says which pad is lit, sounded, pressed or asked for. */
json_t *public_show(const json_t *status, const json_t *setup, const json_t *scores);
/* Takes a day of a report without its games, or a row of the daily CSV. */
json_t *public_day(const json_t *day);
/* Returns whether this field of a game in a report is public. */
bool public_shows_score(const char *field);
/* Returns whether the status lists a game with a fixed answer, or does not say. */
bool public_hides_pads(const json_t *status);
