/* The top tens, as clients get them. */
#pragma once

#include <jansson.h>

#include "core/cabinet.h"

/* Returns the lists of one scoreboard, with the names of its game and its preset. */
json_t *top_describe(const struct cabinet *cabinet, int game, const char *preset);
