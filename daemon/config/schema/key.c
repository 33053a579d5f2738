#include <string.h>

#include "daemon/config/schema/key.h"
#include "daemon/config/syntax/words.h"

bool key_of_pad(const struct key *key)
{
	return strcmp(key->section, PAD_SECTION) == 0;
}

int section_numbers(const char *section)
{
	if (strcmp(section, PAD_SECTION) == 0)
		return MAX_PADS;
	return strcmp(section, INPUT_SECTION) == 0 ? MAX_INPUTS : 0;
}

int key_fields(const struct key *key)
{
	return MAX(section_numbers(key->section), 1);
}

void *key_field(const struct key *key, const struct config *config, int pad)
{
	return (char *)config + key->offset + (size_t)pad * key->size;
}

int key_pins(const struct key *key)
{
	return key->kind->is_pins ? (int)(key->size / sizeof(struct pin)) : 0;
}

bool key_parse(const struct key *key, const char *text, void *field, char why[WHY_SIZE])
{
	size_t used;

	memset(field, 0, key->size);
	if (key->word && same_word(text, key->word))
		return true;
	if (key->kind->parse(key, text, field, why))
		return true;
	used = strlen(why);
	if (key->word)
		snprintf(why + used, WHY_SIZE - used, ", or %s", key->word);
	return false;
}

bool key_reset(const struct key *key, struct config *config, int pad)
{
	const char *text = key->pad_defaults && key->pad_defaults[pad] ? key->pad_defaults[pad]
								       : key->default_text;
	char why[WHY_SIZE];

	if (key->default_value)
		return memcpy(key_field(key, config, pad), key->default_value, key->size);
	return key_parse(key, text, key_field(key, config, pad), why);
}

bool key_is_unset(const struct key *key, const void *field)
{
	const char *bytes = field;

	return !bytes[0] && memcmp(bytes, bytes + 1, key->size - 1) == 0;
}

void key_print(const struct key *key, const void *field, FILE *out)
{
	if (key->word && key_is_unset(key, field))
		fputs(key->word, out);
	else
		key->kind->print(key, field, out);
}
