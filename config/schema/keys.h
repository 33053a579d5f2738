/* The table of keys, used for parsing and printing: first the cabinet's keys, then each game's. */
#pragma once

#include "config/schema/key.h"

/* Returns the table. Its last row has no name. */
const struct key *keys_table(void);

#define FOR_EACH_KEY(key) for (const struct key *(key) = keys_table(); (key)->name; (key)++)
