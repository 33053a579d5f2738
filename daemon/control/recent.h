/* The reply to `recent`: the last things that touched money, as figures and in words. */
#pragma once

#include <jansson.h>

#include "core/books.h"

/* Takes over `name`, which is the cabinet's. */
json_t *recent_reply(const struct recent *recent, json_t *name);
