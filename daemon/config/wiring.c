/* The sheet that --wiring prints. */
#include <string.h>

#include "daemon/config/header.h"
#include "daemon/config/uses.h"

#define LABEL_SIZE 29

struct sheet {
	char label[HEADER_PINS + 1][LABEL_SIZE];
};

static const char *polarity(const struct use *use)
{
	if (use->pin->active_low == (use->key->kind == &kind_input))
		return "";
	return use->pin->active_low ? " (low)" : " (high)";
}

/* Shares a power pin only when all of its kind are taken. */
static void take_power(struct sheet *sheet, const char *supply, const char *user)
{
	int best = 0;

	for (int position = HEADER_PINS; position >= 1; position--) {
		const char *power = header_power(position);

		if (power && strcmp(power, supply) == 0 &&
		    (!best || strlen(sheet->label[position]) <= strlen(sheet->label[best])))
			best = position;
	}
	size_t used = strlen(sheet->label[best]);

	snprintf(sheet->label[best] + used, LABEL_SIZE - used, "%s%s", used ? ", " : "", user);
}

static void add_power(struct sheet *sheet, const struct config *config)
{
	const struct display_driver *display = display_drivers[config->board.display.driver];

	if (display->supply) {
		take_power(sheet, display->supply, "display VCC");
		take_power(sheet, "ground", "display GND");
	}
	take_power(sheet, "ground", "buttons, common");
	take_power(sheet, "ground", "lamp drivers, common");
}

static const char *pin_name(int position, char text[8])
{
	if (header_power(position))
		return header_power(position);
	snprintf(text, 8, "GPIO%d", header_gpio(position) % HEADER_GPIOS);
	return text;
}

static void print_header(const struct sheet *sheet, FILE *out)
{
	fprintf(out, "%*s+-------+\n", LABEL_SIZE + 7, "");
	for (int odd = 1; odd < HEADER_PINS; odd += 2) {
		const char *right = sheet->label[odd + 1];
		char names[2][8];

		fprintf(out, "%*s %6s | %2d %2d | %-*s%s\n", LABEL_SIZE - 1, sheet->label[odd],
			pin_name(odd, names[0]), odd, odd + 1, right[0] ? 7 : 0,
			pin_name(odd + 1, names[1]), right);
	}
	fprintf(out, "%*s+-------+\n", LABEL_SIZE + 7, "");
}

void config_print_wiring(const struct config *config, FILE *out)
{
	struct sheet sheet = { 0 };
	struct use uses[MAX_USES];
	int count = uses_list(config, uses);
	const char *heading = "\nOn other chips:\n";

	for (const struct use *use = uses; use < uses + count; use++) {
		if (pin_on_header(use->pin))
			snprintf(sheet.label[header_position(use->pin->line)], LABEL_SIZE,
				 "%.21s%s", use->pin->role, polarity(use));
	}
	add_power(&sheet, config);
	print_header(&sheet, out);
	for (const struct use *use = uses; use < uses + count; use++) {
		if (use->pin->chip[0]) {
			fprintf(out, "%s  %s:%-3d %s%s\n", heading, use->pin->chip, use->pin->line,
				use->pin->role, polarity(use));
			heading = "";
		}
	}
	fputs("\nPin 1 is at the end nearest the SD card, on the inner row. A button closes to\n"
	      "ground, or to 3.3 V where marked (high). An output marked (low) is active low.\n"
	      "Pins take 3.3 V and give 4 mA at most: drive lamps through a transistor.\n",
	      out);
}
