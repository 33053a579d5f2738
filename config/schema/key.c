#include <string.h>

#include "common/must.h"
#include "config/schema/kinds.h"
#include "config/syntax/characters.h"
#include "config/syntax/ini.h"
#include "config/syntax/words.h"

enum ini_style key_style(const struct key *key)
{
	if (key->kind->is_literal)
		return INI_TEXT;
	if (key->kind->is_list)
		return INI_LIST;
	return key->kind->is_pins || key->kind == &kind_broker ? INI_PIN : INI_WORD;
}

bool key_of_pad(const struct key *key)
{
	return strcmp(key->section, PAD_SECTION) == 0;
}

bool key_of_preset(const struct key *key)
{
	return strcmp(key->section, PRESET_SECTION) == 0;
}

bool key_names_a_sound(const struct key *key)
{
	return key->kind == &kind_path && strcmp(key->section, "mqtt") != 0;
}

bool key_is_hidden(const struct key *key)
{
	return key->secret && !key->needed_to_play;
}

int section_numbers(const char *section)
{
	if (strcmp(section, PAD_SECTION) == 0)
		return MAX_PADS;
	return strcmp(section, INPUT_SECTION) == 0 ? MAX_INPUTS : 0;
}

const char *key_section(const struct key *key, int pad, char name[SECTION_SIZE])
{
	if (section_numbers(key->section))
		snprintf(name, SECTION_SIZE, "%s %d", key->section, pad + 1);
	else
		snprintf(name, SECTION_SIZE, "%s", key->section);
	return name;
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

static const char *plain_copy(const char *text, char copy[INI_SETTING_LIMIT + 1])
{
	snprintf(copy, INI_SETTING_LIMIT + 1, "%s", text);
	return trim_blanks(plain_text(copy));
}

/* Returns whether the text is the key's word. Where that is "off", so are its usual synonyms. */
static bool is_word(const struct key *key, const char *text)
{
	static const char *const off[] = { "none", "no", "false", "disabled" };

	for (int i = 0; key->word && same_word(key->word, "off") && i < LENGTH(off); i++) {
		if (same_word(text, off[i]))
			return true;
	}
	return key->word && same_word(text, key->word);
}

/* Replaces an error that may quote a secret value. */
static void hide_value(const struct key *key, char why[WHY_SIZE])
{
	if (key->kind == &kind_pads)
		snprintf(why, WHY_SIZE,
			 "%s is not a list of pads; write up to %d pad numbers with commas between "
			 "them",
			 key->name, MAX_STEPS);
	else
		snprintf(why, WHY_SIZE, "%s is not valid; write it as simon.ini(5) describes",
			 key->name);
}

bool key_parse(const struct key *key, const char *text, void *field, char why[WHY_SIZE])
{
	char copy[INI_SETTING_LIMIT + 1];
	const char *plain = plain_copy(text, copy);
	size_t used;

	memset(field, 0, key->size);
	if (!*(key->kind->is_literal ? text : plain))
		return refuse(why, "%s has no value; write one, or remove the line for the default",
			      key->name);
	if (is_word(key, plain))
		return true;
	if (key->kind->parse(key, key->kind->is_literal ? text : plain, field, why))
		return true;
	if (key->secret && !key->kind->is_literal)
		hide_value(key, why);
	used = strlen(why);
	if (key->word)
		snprintf(why + used, WHY_SIZE - used, ", or %s", key->word);
	return false;
}

bool key_check(const struct key *key, const char *text, char why[WHY_SIZE])
{
	char copy[INI_SETTING_LIMIT + 1];
	const char *plain = plain_copy(text, copy);

	return !key->kind->check || is_word(key, plain) ||
	       key->kind->check(key, key->kind->is_literal ? text : plain, why);
}

bool key_accepts(const struct key *key, const char *text)
{
	void *field = must_alloc(key->size);
	bool accepted = key_parse(key, text, field, (char[WHY_SIZE]){ 0 });

	free(field);
	return accepted;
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

void key_replace(const struct key *key, void *field, const void *value)
{
	struct durations old = { 0 }, *new = field;

	if (key->kind == &kind_durations)
		old = *new;
	memcpy(field, value, key->size);
	for (int i = 1;
	     key->kind == &kind_durations && new->count == 1 && i < MAX_TEMPOS &&old.item[i]; i++) {
		usec_t exact = old.item[i] * new->item[0] / old.item[0];

		new->item[i] = MIN(MAX((exact + MS(1) / 2) / MS(1) * MS(1), key->least), key->most);
	}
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
