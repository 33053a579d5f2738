#include <fnmatch.h>

#include "daemon/config/pins/buses.h"
#include "daemon/config/pins/uses.h"
#include "daemon/config/warnings.h"

static const char *risk_of(const struct pin_use *use)
{
	int gpio = use->pin->line;

	if (gpio <= 1)
		return "is kept for a HAT's ID chip, which is read at boot";
	if (gpio <= 3 && (!use->key->kind->is_input || !use->pin->active_low))
		return "has a fixed pull-up for I2C, so it suits only a button to ground";
	if (gpio == 14 || gpio == 15)
		return "belongs to the serial console, which is active during boot";
	return NULL;
}

static void warn_of_pins(struct parser *parser)
{
	FOR_EACH_PIN(use, parser->config) {
		const struct pin *pin = use.pin;

		if (pin_on_header(pin) && risk_of(&use))
			diagnose_warning(parser->diagnostics, parser_line(parser, pin),
					 "GPIO%d (header pin %d) %s; another pin is safer for %s",
					 pin->line, header_position(pin->line), risk_of(&use),
					 pin->role);
	}
}

static void warn_of_sound(struct parser *parser)
{
	const char *device = parser->config->board.sound.device;

	if (fnmatch("*@(:|CARD=)+([0-9])?(,*)", device, FNM_EXTMATCH) == 0)
		diagnose_warning(
			parser->diagnostics, parser_line(parser, device),
			"card numbers can change at each boot; write auto, or the card's name "
			"as in plughw:CARD=Device,DEV=0 (aplay -L lists them)");
}

/* Until the daemon requests it. GPIO14 also goes high when the serial console starts. */
static bool powers_up_active(int gpio, bool active_low)
{
	return gpio == 14 || (gpio <= 8) != active_low;
}

/* A free pin that keeps a relay of this polarity off from power-on, or -1. */
static int quiet_pin(const struct config *config, bool active_low)
{
	/* Those that buses seldom want come first. */
	static const int candidates[] = { 4,  5,  6,  7,  8,  26, 27, 25, 24, 23, 22,
					  17, 16, 13, 12, 20, 21, 19, 18, 11, 10, 9 };
	struct buses buses;
	uint32_t taken = 0;

	buses_find(config, &buses);
	FOR_EACH_PIN(use, config)
		taken |= pin_on_header(use.pin) ? BIT(use.pin->line) : 0;
	for (int i = 0; i < LENGTH(candidates); i++) {
		int gpio = candidates[i];

		if (!(taken & BIT(gpio)) && !buses.gpio[gpio].role &&
		    !powers_up_active(gpio, active_low))
			return gpio;
	}
	return -1;
}

static void warn_of_relay(struct parser *parser)
{
	const struct pin *win = &parser->config->board.output[OUTPUT_WIN];
	int better = quiet_pin(parser->config, win->active_low);
	char fix[48];

	if (!pin_on_header(win) || !powers_up_active(win->line, win->active_low))
		return;
	if (better >= 0)
		snprintf(fix, sizeof(fix), "use GPIO%d", better);
	else
		snprintf(fix, sizeof(fix), "free one of %s for it",
			 win->active_low ? "GPIO4 to GPIO8" : "GPIO16 to GPIO27");
	diagnose_warning(
		parser->diagnostics, parser_line(parser, win),
		"GPIO%d is %s at power-up, so the win output would be active during each boot; %s",
		win->line, win->active_low ? "low" : "high", fix);
}

static void warn_of_price(struct parser *parser)
{
	const struct rules *rules = &parser->config->rules;

	for (int i = 0; rules->coins_per_game && i < rules->games.count; i++) {
		const char *name = catalog_game(rules->games.item[i])->name;

		if (catalog_endless(rules, rules->games.item[i]))
			diagnose_warning(
				parser->diagnostics, parser_line(parser, &rules->coins_per_game),
				"a paid game of %s cannot be lost, so one coin plays for ever; set "
				"[%s] lives",
				name, name);
	}
}

void config_warn(struct parser *parser)
{
	warn_of_pins(parser);
	warn_of_sound(parser);
	warn_of_relay(parser);
	warn_of_price(parser);
}
