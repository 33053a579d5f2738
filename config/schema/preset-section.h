/* Reads the name and the keys of a section [preset NAME]. */
#pragma once

#include "config/schema/keys.h"

/* Returns the NAME of a section "preset NAME", or NULL for any other section. */
const char *preset_section_name(const char *section);
/* Returns the number of the preset with that name, 0 for NORMAL, or -1. Case does not matter. */
int preset_find(const struct presets *presets, const char *name);
/* Returns the number of the preset, which it adds if it is new. If it cannot, it returns -1. */
int preset_add(struct presets *presets, const char *name, char why[WHY_SIZE]);
/* Returns the key with that name, such as classic.steps, or NULL. */
const struct key *preset_key(const char *name);
/* Writes why there is no such key, and what to write. */
void preset_explain_key(const char *name, char why[WHY_SIZE]);
