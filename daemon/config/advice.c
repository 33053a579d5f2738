#include <fnmatch.h>

#include "daemon/config/buses.h"
#include "daemon/config/draft.h"
#include "daemon/config/uses.h"

static const char *risk_of(const struct use *use)
{
	int gpio = use->pin->line;

	if (gpio <= 1)
		return "is kept for a HAT's ID chip, which is read at boot";
	if (gpio <= 3 && (use->key->kind != &kind_input || !use->pin->active_low))
		return "has a fixed pull-up for I2C, so it suits only a button to ground";
	if (gpio == 14 || gpio == 15)
		return "belongs to the serial console, which is active during boot";
	return NULL;
}

static void advise_on_pins(struct draft *draft)
{
	struct use uses[MAX_USES];
	int count = uses_list(draft->config, uses);

	for (const struct use *use = uses; use < uses + count; use++) {
		const struct pin *pin = use->pin;

		if (pin_on_header(pin) && risk_of(use))
			warn_of(draft->complaints, draft_line(draft, pin),
				"GPIO%d (header pin %d) %s; another pin is safer for %s", pin->line,
				header_position(pin->line), risk_of(use), pin->role);
	}
}

static void advise_on_sound(struct draft *draft)
{
	const char *device = draft->config->board.sound.device;

	if (fnmatch("*@(:|CARD=)+([0-9])?(,*)", device, FNM_EXTMATCH) == 0)
		warn_of(draft->complaints, draft_line(draft, device),
			"card numbers can change at each boot; write auto, or the card's name as "
			"in "
			"plughw:CARD=Device,DEV=0 (aplay -L lists them)");
}

void config_advise(struct draft *draft)
{
	advise_on_pins(draft);
	advise_on_sound(draft);
}
