/* Each override is one word that has its key and its preset, and then its value in whole words. */
#include "config/schema/overrides.h"

static size_t words_of(const struct key *key)
{
	return 1 + (key->size + sizeof(int64_t) - 1) / sizeof(int64_t);
}

void *override_add(struct config *config, int preset, const struct key *key)
{
	struct override last = { 0 };

	while (override_next(config, &last))
		;
	if (last.next + words_of(key) >= LENGTH(config->overrides))
		return NULL;
	config->overrides[last.next] = 1 + (key - keys_table()) * PRESET_SLOTS + preset;
	return &config->overrides[last.next + 1];
}

bool override_next(const struct config *config, struct override *override)
{
	const int64_t *word = &config->overrides[override->next];

	if (!*word)
		return false;
	override->key = keys_table() + (*word - 1) / PRESET_SLOTS;
	override->preset = (int)((*word - 1) % PRESET_SLOTS);
	override->value = word + 1;
	override->next += words_of(override->key);
	return true;
}

const void *override_find(const struct config *config, int preset, const struct key *key)
{
	FOR_EACH_OVERRIDE(each, config) {
		if (each.preset == preset && each.key == key)
			return each.value;
	}
	return NULL;
}
