#include <string.h>

#include "config/pins/allocate.h"
#include "config/pins/buses.h"
#include "config/pins/uses.h"

static void set_role(const struct pin_use *use)
{
	const struct key *key = use->key;
	struct pin *pin = use->pin;

	if (key_of_pad(key))
		snprintf(pin->role, sizeof(pin->role), "pad %d's %s", use->pad + 1, key->name);
	else if (key_pins(key) > 1)
		snprintf(pin->role, sizeof(pin->role), "[%s] %s %c", key->section, key->name,
			 'a' + use->item);
	else
		snprintf(pin->role, sizeof(pin->role), "[%s] %s", key->section, key->name);
}

/* Turns CHIP:LINE into a plain header pin if CHIP is the header's own GPIO chip. */
static void normalise_header_pin(const struct config *config, struct pin *pin)
{
	const char *header = config->board.header;

	if (pin->line < HEADER_GPIOS &&
	    (header[0] ? strcmp(pin->chip, header) == 0 : header_has_label(pin->chip)))
		memset(pin->chip, 0, sizeof(pin->chip));
}

static bool is_pad_button(const struct pin_use *use)
{
	return key_of_pad(use->key) && use->key->kind->is_input;
}

/* Takes a pin from its default `use`, because config line `line` needs the pin for `new_role`. */
static void displace_default(struct parser *parser, const struct pin_use *use, int line,
			     const char *new_role)
{
	struct pin *pin = use->pin;

	if (is_pad_button(use)) {
		diagnose_error(
			parser->diagnostics, line,
			"GPIO%d is already %s, by default; choose another pin for %s, or give "
			"[pad %d] another button",
			pin->line, pin->role, new_role, use->pad + 1);
		return;
	}
	diagnose_warning(parser->diagnostics, line,
			 "GPIO%d is used for %s, so %s loses its default pin and is unwired; if "
			 "you need both, give one of them another pin",
			 pin->line, new_role, pin->role);
	if (use->key->drivers)
		parser->config->board.display.driver = DISPLAY_NONE;
	memset(pin, 0, sizeof(*pin));
}

static void resolve_conflict(struct parser *parser, const struct pin_use *a,
			     const struct pin_use *b)
{
	int a_line = parser_line(parser, a->pin), b_line = parser_line(parser, b->pin);
	const struct pin_use *first = a_line <= b_line ? a : b, *second = first == a ? b : a;
	const struct pin *pin = second->pin;

	if (!a_line || !b_line)
		displace_default(parser, first, MAX(a_line, b_line), pin->role);
	else
		diagnose_error(parser->diagnostics, MAX(a_line, b_line),
			       "%s is already %s, on line %d; choose another pin for %s",
			       pin_name(pin, (char[PIN_NAME_SIZE]){ 0 }), first->pin->role,
			       MIN(a_line, b_line), pin->role);
}

/* Refuses a pin that a bus needs. The kernel would silently give us the pin, and break the bus. */
static void check_bus_conflict(struct parser *parser, const struct pin_use *use,
			       const struct buses *buses)
{
	const struct bus_pin *bus = pin_on_header(use->pin) ? &buses->gpio[use->pin->line] : NULL;
	int line = parser_line(parser, use->pin);

	if (!bus || !bus->role)
		return;
	/* The version that stored the last good config may not have known this sound card. */
	if (parser->diagnostics->stored && bus->cause == parser->config->board.sound.device)
		return;
	if (line)
		diagnose_error(parser->diagnostics, line,
			       "GPIO%d is %s, which line %d needs; choose another pin for %s",
			       use->pin->line, bus->role, parser_line(parser, bus->cause),
			       use->pin->role);
	else
		displace_default(parser, use, parser_line(parser, bus->cause), bus->role);
}

/* Reports a required pin that is not set, and a buzzer that is not on the header. */
static void check_required(struct parser *parser, const struct pin_use *use)
{
	const struct config *config = parser->config;
	const struct display_settings *display = &config->board.display;
	const int *driver = &display->driver;
	int line = parser_line(parser, use->pin);

	if (use->pin == &config->board.buzzer.pin && use->pin->wired && !pin_on_header(use->pin))
		diagnose_error(
			parser->diagnostics, line,
			"a pin on another GPIO chip is too slow for a buzzer; write a header pin");
	if (use->pin->wired || use->item || parser_refused(parser, use->pin) ||
	    (display->digits == 1 && use->pin == &display->pin[DISPLAY_DIGIT2]))
		return;
	if (is_pad_button(use))
		diagnose_error(parser->diagnostics,
			       line ? line : parser_line(parser, &config->rules.pads),
			       "pad %d has no button; write a pin for button under [pad %d]",
			       use->pad + 1, use->pad + 1);
	else if ((use->key->drivers & BIT(*driver)) && !parser_refused(parser, driver))
		diagnose_error(parser->diagnostics, line ? line : parser_line(parser, driver),
			       "the %s display needs %s; write its pin, or driver = none",
			       display_models[*driver].name, use->key->name);
}

static void require_notch(struct parser *parser)
{
	const struct pin *motor = &parser->config->board.output[OUTPUT_MOTOR];
	const struct pin *notch = &parser->config->board.button[BUTTON(CONTROL_NOTCH)];

	if (motor->wired && !notch->wired && !parser_refused(parser, notch))
		diagnose_error(parser->diagnostics, parser_line(parser, motor),
			       "the cabinet cannot count tickets without a notch input; set "
			       "[tickets] notch");
}

static void set_wired_masks(struct config *config)
{
	for (int control = 0; control < CONTROL_COUNT; control++)
		config->rules.wired |=
			config->board.button[BUTTON(control)].wired ? BIT(control) : 0;
	for (int output = 0; output < OUTPUT_COUNT; output++)
		config->rules.outputs_wired |= config->board.output[output].wired ? BIT(output) : 0;
}

void pins_allocate(struct parser *parser)
{
	struct config *config = parser->config;
	struct buses buses;

	FOR_EACH_PIN(use, config) {
		/* An invalid pin was reset to its default, which must not cause more errors. */
		if (parser_refused(parser, use.pin))
			use.pin->wired = false;
		if (use.pin->wired) {
			set_role(&use);
			normalise_header_pin(config, use.pin);
		}
	}
	FOR_EACH_PIN(use, config) {
		FOR_EACH_PIN(earlier, config) {
			if (earlier.pin == use.pin || !use.pin->wired)
				break;
			if (pin_same(use.pin, earlier.pin))
				resolve_conflict(parser, &earlier, &use);
		}
	}
	buses_find(config, &buses);
	FOR_EACH_PIN(use, config)
		check_bus_conflict(parser, &use, &buses);
	FOR_EACH_PIN(use, config)
		check_required(parser, &use);
	require_notch(parser);
	set_wired_masks(config);
}
