#include <string.h>

#include "board/gpio/header.h"
#include "daemon/config/schema/keys.h"
#include "daemon/config/schema/kinds.h"
#include "daemon/config/schema/print.h"

int config_format(const struct key *key, const void *field, char text[INI_SETTING_LIMIT + 1])
{
	char value[4 * INI_SETTING_LIMIT] = "", *out = value;
	FILE *stream = fmemopen(value, sizeof(value) - 1, "w");
	int length;

	if (stream) {
		key_print(key, field, stream);
		fclose(stream);
	}
	length = snprintf(text, INI_SETTING_LIMIT + 1, "%s = %s", key->name, value);
	if (length <= INI_SETTING_LIMIT)
		return length;

	/* A long list fits the limit only without the spaces that make it easy to read. */
	for (const char *in = value; *in; in++) {
		if (key->kind == &kind_text || *in != ' ' || out == value || out[-1] != ',')
			*out++ = *in;
	}
	*out = '\0';
	return snprintf(text, INI_SETTING_LIMIT + 1, "%s=%s", key->name, value);
}

static void print_setting(const struct key *key, const void *field, FILE *out)
{
	const char *lead = key_pins(key) > 1 ? " ; header pins" : " ; header pin";
	const struct pin *pins = field;
	char text[INI_SETTING_LIMIT + 1];

	config_format(key, field, text);
	fputs(text, out);
	for (int i = 0; i < key_pins(key); i++) {
		if (pin_on_header(&pins[i])) {
			fprintf(out, "%s %d", lead, header_position(pins[i].line));
			lead = ",";
		}
	}
	fputc('\n', out);
}

void config_print(const struct config *config, FILE *out)
{
	const struct key *keys = keys_table();

	for (const struct key *first = keys, *end = keys; first->name; first = end) {
		while (end->name && strcmp(end->section, first->section) == 0)
			end++;
		for (int pad = 0; pad < (key_of_pad(first) ? config->rules.pads : 1); pad++) {
			fprintf(out, "%s[%s", first == keys ? "" : "\n", first->section);
			if (key_of_pad(first))
				fprintf(out, " %d", pad + 1);
			fputs("]\n", out);
			for (const struct key *key = first; key < end; key++)
				print_setting(key, key_field(key, config, pad), out);
		}
	}
}
