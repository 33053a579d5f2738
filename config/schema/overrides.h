/*
 * The values that presets give to keys, packed into struct config. Preset 0 has the derived keys
 * that the file itself sets, as they were written, since a preset may change what they lead to.
 */
#pragma once

#include "config/schema/keys.h"

#define TOO_MANY_OVERRIDES "the presets have too many settings together; remove some"

struct override {
	const struct key *key; /* a row of keys_table() */
	int preset;
	const void *value;
	size_t next;
};

/* Returns where to put the value, or NULL if there is no room. */
void *override_add(struct config *config, int preset, const struct key *key);
/* Moves to the next override, or to the first. Returns false after the last. */
bool override_next(const struct config *config, struct override *override);
/* Returns the value that the preset gives the key, or NULL. */
const void *override_find(const struct config *config, int preset, const struct key *key);

#define FOR_EACH_OVERRIDE(each, config)                                                            \
	for (struct override each = { 0 }; override_next(config, &(each));)
