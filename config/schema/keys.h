/* The table of keys, used for parsing and printing: first the cabinet's keys, then each game's. */
#pragma once

#include "config/schema/key.h"

/* Returns the table. Its last row has no name. */
const struct key *keys_table(void);
/* Returns the keys of [preset NAME], such as classic.steps, in the same form. */
const struct key *keys_of_presets(void);
size_t keys_count(void);

#define FOR_EACH_PRESET_KEY(key)                                                                   \
	for (const struct key *(key) = keys_of_presets(); (key)->name; (key)++)
#define FOR_EACH_KEY(key) for (const struct key *(key) = keys_table(); (key)->name; (key)++)
