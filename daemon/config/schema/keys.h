/* The table of keys, which drives reading and printing: the cabinet's own, then each game's. */
#pragma once

#include "daemon/config/schema/key.h"

/* A row with no name ends it. */
const struct key *keys_table(void);

#define FOR_EACH_KEY(key) for (const struct key *(key) = keys_table(); (key)->name; (key)++)
