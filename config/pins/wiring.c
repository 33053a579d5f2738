/* The wiring diagram that simond --wiring prints. */
#include <string.h>

#include "config/pins/buses.h"
#include "config/pins/uses.h"
#include "config/pins/wiring.h"

static const char *polarity(const struct pin_use *use)
{
	if (use->key->kind->is_input && pin_normally_closed(use->pin))
		return use->pin->active_low ? " (high NC)" : " (NC)";
	if (use->pin->active_low == use->key->kind->is_input)
		return "";
	return use->pin->active_low ? " (low)" : " (high)";
}

/* Assigns `user` a power pin of this supply. Pins are shared only when none is free. */
static void assign_power_pin(struct sheet *sheet, const char *supply, const char *user)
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

static void power_part(struct sheet *sheet, const char *supply, const char *part)
{
	char label[LABEL_SIZE];

	snprintf(label, sizeof(label), "%s VCC", part);
	assign_power_pin(sheet, supply, label);
	snprintf(label, sizeof(label), "%s GND", part);
	assign_power_pin(sheet, "ground", label);
}

static void add_parts(struct sheet *sheet, const struct board_settings *board,
		      const struct buses *buses)
{
	const char *supply = display_models[board->display.driver].supply;

	for (int gpio = 0; gpio < HEADER_GPIOS; gpio++) {
		if (buses->gpio[gpio].role)
			snprintf(sheet->label[header_position(gpio)], LABEL_SIZE, "%s",
				 buses->gpio[gpio].role);
	}
	if (supply)
		power_part(sheet, supply, "display");
	if (board->display.driver == DISPLAY_SEGMENTS)
		assign_power_pin(sheet, board->display.common == COMMON_ANODE ? "3.3 V" : "ground",
				 "digits, common");
	if (buses->expander)
		power_part(sheet, "3.3 V", "expander");
	if (buses->amplifier)
		power_part(sheet, "5 V", "amplifier");
	if (board->pixels.device[0])
		assign_power_pin(sheet, "ground", "pixels GND (own 5 V supply)");
	if (board->buzzer.pin.wired)
		assign_power_pin(sheet, "ground", "buzzer GND");
	for (int button = 0; button < BUTTON_COUNT; button++) {
		if (board->button[button].wired && !board->button[button].input) {
			assign_power_pin(sheet, "ground", "buttons, common");
			break;
		}
	}
	for (int output = 0; output < OUTPUT_COUNT; output++) {
		if (board->output[output].wired) {
			assign_power_pin(sheet, "ground", "lamp drivers, common");
			break;
		}
	}
}

const char *wiring_position_name(int position, char text[8])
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
			wiring_position_name(odd, names[0]), odd, odd + 1, right[0] ? 7 : 0,
			wiring_position_name(odd + 1, names[1]), right);
	}
	fprintf(out, "%*s+-------+\n", LABEL_SIZE + 7, "");
}

static void print_coin_driver(const struct pin *pin, FILE *out)
{
	fputs("\nNever wire coin_accept straight to the acceptor: its inhibit input may be at 5 V "
	      "or "
	      "more.\nFor an acceptor that takes coins while that input is low:\n\n",
	      out);
	fprintf(out,
		pin->active_low
			? "  3.3 V -- 680 ohms -- optocoupler's LED -- %s\n"
			  "  inhibit input -- optocoupler's transistor -- acceptor's ground\n"
			: "  %s -- IN (ULN2803) OUT -- inhibit input\n"
			  "  ground -- GND of the ULN2803 -- acceptor's ground\n",
		pin_name(pin, (char[PIN_NAME_SIZE]){ 0 }));
}

struct sheet wiring_sheet(const struct config *config)
{
	struct sheet sheet = { 0 };
	struct buses buses;

	FOR_EACH_PIN(use, config) {
		if (pin_on_header(use.pin))
			snprintf(sheet.label[header_position(use.pin->line)], LABEL_SIZE, "%.21s%s",
				 use.pin->role, polarity(&use));
	}
	buses_find(config, &buses);
	add_parts(&sheet, &config->board, &buses);
	return sheet;
}

void config_print_wiring(const struct config *config, FILE *out)
{
	struct sheet sheet = wiring_sheet(config);
	const char *heading = "\nOn other chips and encoders:\n";

	print_header(&sheet, out);
	FOR_EACH_PIN(use, config) {
		if (use.pin->wired && !pin_on_header(use.pin)) {
			fprintf(out, "%s  %-20s %s%s\n", heading,
				pin_name(use.pin, (char[PIN_NAME_SIZE]){ 0 }), use.pin->role,
				polarity(&use));
			heading = "";
		}
	}
	fputs("\nPin 1 is at the end nearest the SD card, on the inner row. A button closes to\n"
	      "ground, or to 3.3 V where marked (high). One marked (NC) is normally closed.\n"
	      "An output marked (low) is active low.\n"
	      "Pins take 3.3 V and give 4 mA at most: drive lamps through a transistor.\n",
	      out);
	if (config->board.output[OUTPUT_COIN_ACCEPT].wired)
		print_coin_driver(&config->board.output[OUTPUT_COIN_ACCEPT], out);
}
