/* The parser and the printer for pins and encoder keys. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "board/settings/header.h"
#include "board/settings/key-names.h"
#include "config/schema/kinds.h"
#include "config/syntax/ini.h"
#include "config/syntax/words.h"

#define CHIP_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:@/+"
#define LAST_LINE 1023

static const char *const pulls[] = {
	[PULL_NONE] = "no-pull", [PULL_UP] = "pull-up", [PULL_DOWN] = "pull-down"
};

/* A button is pulled towards the level at which it is not pressed. */
static enum pull default_pull(const struct key *key, bool active_low)
{
	if (!key->kind->is_input)
		return PULL_DEFAULT;
	return active_low ? PULL_UP : PULL_DOWN;
}

/* Reads a prefix such as "GPIO" and its number, and advances `text`. Returns -1 if not found. */
static int64_t scan_prefixed(const char **text, const char *prefix)
{
	const char *rest = *text + strnlen(*text, strlen(prefix));
	int64_t number;

	if (strncasecmp(*text, prefix, strlen(prefix)) != 0)
		return -1;
	rest += *rest && strchr(" _-", *rest) && *prefix;
	number = scan_number(&rest);
	if (number < 0 || (*rest && *rest != ' '))
		return -1;
	*text = rest;
	return number;
}

static bool set_by_position(struct pin *pin, int64_t position, char *why)
{
	if (position < 1 || position > HEADER_PINS)
		return refuse(why, "the header has no such pin; write PIN1 to PIN%d", HEADER_PINS);
	pin->line = header_gpio((int)position);
	return pin->line >= 0 ||
	       refuse(why, "header pin %d is %s; write a GPIO pin (simond --wiring draws them)",
		      (int)position, header_power((int)position));
}

static bool set_by_gpio(struct pin *pin, int64_t gpio, char *why)
{
	if (gpio >= HEADER_GPIOS && gpio <= HEADER_PINS)
		return refuse(why, "the header has no GPIO%d; for header pin %d write PIN%d",
			      (int)gpio, (int)gpio, (int)gpio);
	if (gpio >= HEADER_GPIOS)
		return refuse(why, "the header has no such GPIO; write GPIO0 to GPIO%d",
			      HEADER_GPIOS - 1);
	pin->line = (int)gpio;
	return true;
}

static bool parse_chip_line(struct pin *pin, const char **text, char *why)
{
	const char *start = *text, *colon = memrchr(start, ':', strspn(start, CHIP_CHARACTERS));
	int64_t line = -1;

	if (colon && colon > start && colon - start < CHIP_NAME_SIZE) {
		*text = colon + 1;
		line = scan_prefixed(text, "");
	}
	if (line < 0 || line > LAST_LINE)
		return refuse(why, "'%.60s' is not a pin; write GPIO17, PIN11 or CHIP:LINE", start);
	memcpy(pin->chip, start, (size_t)(colon - start));
	pin->line = (int)line;
	return true;
}

static bool parse_location(struct pin *pin, const char **text, char *why)
{
	static const struct {
		const char *prefix;
		bool (*set)(struct pin *pin, int64_t number, char *why);
	} forms[] = {
		{ "GPIO", set_by_gpio },      { "BCM", set_by_gpio },
		{ "", set_by_gpio },	      { "PIN", set_by_position },
		{ "BOARD", set_by_position }, { "J8:", set_by_position },
	};

	for (int i = 0; i < LENGTH(forms); i++) {
		int64_t number = scan_prefixed(text, forms[i].prefix);

		if (number >= 0)
			return forms[i].set(pin, number, why);
	}
	return parse_chip_line(pin, text, why);
}

/*
 * Returns the key name after "inputN:", or NULL if `text` is not an encoder key. If a decimal
 * number follows the colon, "inputN" is the label of a GPIO chip instead.
 */
static const char *key_name_in(const char *text, int64_t *input)
{
	const char *rest = text + strnlen(text, strlen(INPUT_SECTION));

	if (strncasecmp(text, INPUT_SECTION, strlen(INPUT_SECTION)) != 0)
		return NULL;
	rest += strspn(rest, " ");
	*input = scan_number(&rest);
	if (*rest++ != ':')
		return NULL;
	rest += strspn(rest, " ");
	return isdigit((unsigned char)rest[0]) && rest[1] != 'x' ? NULL : rest;
}

static bool parse_encoder_key(struct pin *pin, const char *name, char *why)
{
	char upper[PIN_NAME_SIZE] = "", *end = upper;

	for (const char *at = name; *at && end < upper + sizeof(upper) - 1; at++)
		*end++ = (char)toupper((unsigned char)*at);
	if (end > upper && strchr("+-", end[-1])) {
		pin->direction = *--end == '+' ? 1 : -1;
		*end = '\0';
	}
	pin->line = key_code(pin->direction, upper);
	/* Some gamepad buttons have no name, and are written as a hex code. */
	if (pin->line < 0 && upper[0] == '0' && strlen(upper) <= strlen("0x2ff"))
		pin->line = (int)strtol(upper, &end, 16);
	return (!*end && pin->line >= 0 && pin->line <= key_highest_code(pin->direction)) ||
	       refuse(why,
		      "'%.40s' is not a key or a stick direction; write one such as BTN_TRIGGER, "
		      "KEY_Z or ABS_X-, with nothing after it (simond --setup finds them)",
		      name);
}

static bool parse_pin(const struct key *key, const char *text, void *field, char *why)
{
	struct pin *pin = field;
	char flags[INI_SETTING_LIMIT + 1], *next;
	int polarities = 0, pulls_given = 0;
	int64_t input = 0;
	const char *name = key_name_in(text, &input);

	pin->wired = true;
	pin->active_low = key->kind->is_input;
	if (name && !key->kind->is_input)
		return refuse(why, "an encoder has only buttons; write a pin such as GPIO17");
	if (name && (input < 1 || input > MAX_INPUTS))
		return refuse(why, "there is no such encoder; write input1 to input%d", MAX_INPUTS);
	if (name) {
		pin->input = (int)input;
		pin->pull = default_pull(key, pin->active_low);
		return parse_encoder_key(pin, name, why);
	}
	if (!parse_location(pin, &text, why))
		return false;
	snprintf(flags, sizeof(flags), "%s", text);
	for (char *flag = strtok_r(flags, " ", &next); flag; flag = strtok_r(NULL, " ", &next)) {
		int pull = PULL_NONE;

		while (pull < LENGTH(pulls) && !same_word(flag, pulls[pull]))
			pull++;
		if (pull < LENGTH(pulls)) {
			pin->pull = (enum pull)pull;
			pulls_given++;
		} else if (same_word(flag, "active-low") || same_word(flag, "active-high")) {
			pin->active_low = same_word(flag, "active-low");
			polarities++;
		} else {
			return refuse(why,
				      "'%.40s' cannot follow a pin; write active-low, active-high, "
				      "pull-up, pull-down, no-pull",
				      flag);
		}
	}
	if (polarities > 1 || pulls_given > 1)
		return refuse(why, "the pin has two %s; keep one",
			      pulls_given > 1 ? "pull settings" : "polarities");
	if (!pulls_given)
		pin->pull = default_pull(key, pin->active_low);
	return true;
}

static void print_pin(const struct key *key, const void *field, FILE *out)
{
	const struct pin *pin = field;

	fputs(pin_name(pin, (char[PIN_NAME_SIZE]){ 0 }), out);
	if (pin->active_low != key->kind->is_input)
		fputs(pin->active_low ? " active-low" : " active-high", out);
	if (pin->pull != default_pull(key, key->kind->is_input) ||
	    pin->pull != default_pull(key, pin->active_low))
		fprintf(out, " %s", pulls[pin->pull]);
}

const struct kind kind_input = { parse_pin, print_pin, .is_pins = true, .is_input = true };
const struct kind kind_output = { parse_pin, print_pin, .is_pins = true };
