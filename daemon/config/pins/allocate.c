/* Gives each pin to one use. What the file names wins over a default; two that it names clash. */
#include <string.h>

#include "board/gpio/request.h"
#include "daemon/config/diagnostics.h"
#include "daemon/config/pins/buses.h"
#include "daemon/config/pins/uses.h"

static void name_role(const struct config *config, const struct use *use)
{
	const struct key *key = use->key;
	struct pin *pin = use->pin;
	int segment = (int)(pin - (struct pin *)key_field(key, config, use->pad));

	if (key_of_pad(key))
		snprintf(pin->role, sizeof(pin->role), "pad %d's %s", use->pad + 1, key->name);
	else if (key_pins(key) > 1)
		snprintf(pin->role, sizeof(pin->role), "[%s] %s %c", key->section, key->name,
			 'a' + segment);
	else
		snprintf(pin->role, sizeof(pin->role), "[%s] %s", key->section, key->name);
}

/* The header's own chip, named as if it were another, is still the header. */
static void fold_onto_header(const struct config *config, struct pin *pin)
{
	const char *header = config->board.header;

	if (pin->line < HEADER_GPIOS &&
	    (header[0] ? strcmp(pin->chip, header) == 0 : claim_is_header_label(pin->chip)))
		memset(pin->chip, 0, sizeof(pin->chip));
}

static bool same_pin(const struct pin *a, const struct pin *b)
{
	return a->wired && b->wired && a->line == b->line && strcmp(a->chip, b->chip) == 0;
}

static bool is_pad_button(const struct use *use)
{
	return key_of_pad(use->key) && use->key->kind == &kind_input;
}

/* `line` takes the pin of a default for `taker`. */
static void displace(struct draft *draft, const struct use *use, int line, const char *taker)
{
	struct pin *pin = use->pin;

	if (is_pad_button(use)) {
		complain(draft->complaints, line,
			 "GPIO%d is already %s, by default; choose another pin for %s, or give "
			 "[pad %d] another button",
			 pin->line, pin->role, taker, use->pad + 1);
		return;
	}
	warn_of(draft->complaints, line,
		"GPIO%d goes to %s, so %s, which has it by default, is unwired; to keep that, give "
		"it another pin",
		pin->line, taker, pin->role);
	if (use->key->drivers)
		draft->config->board.display.driver = DISPLAY_NONE;
	memset(pin, 0, sizeof(*pin));
}

static void settle_clash(struct draft *draft, const struct use *a, const struct use *b)
{
	int a_line = draft_line(draft, a->pin), b_line = draft_line(draft, b->pin);
	const struct use *first = a_line <= b_line ? a : b, *second = first == a ? b : a;
	const struct pin *pin = second->pin;

	if (!a_line || !b_line)
		displace(draft, first, MAX(a_line, b_line), pin->role);
	else
		complain(draft->complaints, MAX(a_line, b_line),
			 "%s%s%d is already %s, on line %d; choose another pin for %s", pin->chip,
			 pin->chip[0] ? ":" : "GPIO", pin->line, first->pin->role,
			 MIN(a_line, b_line), pin->role);
}

/* The kernel would hand over a bus's pin without a word, and the bus would stop working. */
static void keep_off_buses(struct draft *draft, const struct use *use, const struct buses *buses)
{
	const struct bus_pin *bus = pin_on_header(use->pin) ? &buses->gpio[use->pin->line] : NULL;
	int line = draft_line(draft, use->pin);

	if (!bus || !bus->role)
		return;
	if (line)
		complain(draft->complaints, line,
			 "GPIO%d is %s, which line %d needs; choose another pin for %s",
			 use->pin->line, bus->role, draft_line(draft, bus->cause), use->pin->role);
	else
		displace(draft, use, draft_line(draft, bus->cause), bus->role);
}

static void require(struct draft *draft, const struct use *use)
{
	const struct config *config = draft->config;
	const int *driver = &config->board.display.driver;
	int line = draft_line(draft, use->pin);

	if (use->pin->wired || use->pin != key_field(use->key, config, use->pad) ||
	    draft_refused(draft, use->pin))
		return;
	if (is_pad_button(use))
		complain(draft->complaints, line ? line : draft_line(draft, &config->rules.pads),
			 "pad %d has no button; write a pin for button under [pad %d]",
			 use->pad + 1, use->pad + 1);
	else if ((use->key->drivers & BIT(*driver)) && !draft_refused(draft, driver))
		complain(draft->complaints, line ? line : draft_line(draft, driver),
			 "the %s display needs %s; write its pin, or driver = none",
			 display_drivers[*driver]->name, use->key->name);
}

void config_settle_pins(struct draft *draft)
{
	struct use uses[MAX_USES];
	int count = uses_list(draft->config, uses);
	struct buses buses;

	for (int i = 0; i < count; i++) {
		/* The default that stands in for a bad value must not cause errors of its own. */
		if (draft_refused(draft, uses[i].pin))
			uses[i].pin->wired = false;
		if (uses[i].pin->wired) {
			name_role(draft->config, &uses[i]);
			fold_onto_header(draft->config, uses[i].pin);
		}
	}
	for (int i = 0; i < count; i++) {
		for (int j = 0; j < i; j++) {
			if (same_pin(uses[i].pin, uses[j].pin))
				settle_clash(draft, &uses[j], &uses[i]);
		}
	}
	buses_find(draft->config, &buses);
	for (int i = 0; i < count; i++)
		keep_off_buses(draft, &uses[i], &buses);
	for (int i = 0; i < count; i++)
		require(draft, &uses[i]);
}
