#include <string.h>

#include "board/settings/header.h"
#include "config/schema/overrides.h"

static void print_setting(const struct key *key, const void *field, FILE *out)
{
	const char *lead = key_pins(key) > 1 ? " ; header pins" : " ; header pin";
	const struct pin *pins = field;

	if (key->omit_if_unset && key_is_unset(key, field))
		return;
	if (key_is_hidden(key) && !key_is_unset(key, field)) {
		fprintf(out, "; %s is set, and is not shown\n", key->name);
		return;
	}
	fprintf(out, "%s = ", key->name);
	key_print(key, field, out);
	for (int i = 0; i < key_pins(key); i++) {
		if (pin_on_header(&pins[i])) {
			fprintf(out, "%s %d", lead, header_position(pins[i].line));
			lead = ",";
		}
	}
	fputc('\n', out);
}

/* Returns how many sections to print: every pad in use, and inputs up to the last one set. */
static int sections_of(const struct key *key, const struct config *config)
{
	int count = key_of_pad(key) ? config->rules.pads : key_fields(key);

	while (!key_of_pad(key) && count > 1 && !config->board.input[count - 1][0])
		count--;
	return count;
}

/* A preset may change what a derived key leads to, so such a key is printed as it was written. */
static void print_key(const struct key *key, const struct config *config, int pad, FILE *out)
{
	bool as_written = key->derived && config->presets.count;
	const void *written = as_written ? override_find(config, 0, key) : NULL;

	fputs(as_written && !written ? "; " : "", out);
	print_setting(key, written ? written : key_field(key, config, pad), out);
}

static void print_preset(const struct config *config, int preset, FILE *out)
{
	fprintf(out, "\n[" PRESET_SECTION " %s]\n", config->presets.name[preset]);
	FOR_EACH_PRESET_KEY(key) {
		const void *value = key->base ? override_find(config, preset, key->base)
					      : key_field(key, config, preset);

		if (key->base ? value != NULL : !key_is_unset(key, value))
			print_setting(key, value, out);
	}
}

void config_print(const struct config *config, FILE *out)
{
	const struct key *keys = keys_table();

	for (const struct key *first = keys, *end = keys; first->name; first = end) {
		while (end->name && strcmp(end->section, first->section) == 0)
			end++;
		for (int pad = 0; pad < sections_of(first, config); pad++) {
			fprintf(out, "%s[%s]\n", first == keys ? "" : "\n",
				key_section(first, pad, (char[SECTION_SIZE]){ 0 }));
			for (const struct key *key = first; key < end; key++)
				print_key(key, config, pad, out);
		}
	}
	for (int preset = 1; preset <= config->presets.count; preset++)
		print_preset(config, preset, out);
}
