/* The top tens, as clients get them. */
#pragma once

#include <jansson.h>

#include "core/cabinet.h"

/* Returns the lists of one scoreboard, with the names of its game and its preset. */
json_t *top_describe(const struct cabinet *cabinet, int game, const char *preset);
/*
 * Returns what a screen needs: the `boards` of each game that a player can start now, and the
 * `spread` of scores for the last result, if its player is compared with the others.
 */
json_t *top_for_screen(const struct cabinet *cabinet);
