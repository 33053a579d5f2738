#include <stdio.h>
#include <string.h>

#include "board/settings/key-names.h"
#include "board/settings/pin.h"

const char *pin_name(const struct pin *pin, char text[PIN_NAME_SIZE])
{
	const char *key = pin->input ? key_name(pin->direction, pin->line) : NULL;
	const char *sign = pin->direction < 0 ? "-" : pin->direction ? "+" : "";

	if (key)
		snprintf(text, PIN_NAME_SIZE, "input%d:%s%s", pin->input, key, sign);
	else if (pin->input)
		snprintf(text, PIN_NAME_SIZE, "input%d:0x%x%s", pin->input, (unsigned)pin->line,
			 sign);
	else
		snprintf(text, PIN_NAME_SIZE, "%s%s%d", pin->chip, pin->chip[0] ? ":" : "GPIO",
			 pin->line);
	return text;
}

bool pin_same(const struct pin *a, const struct pin *b)
{
	return a->wired && b->wired && a->line == b->line && a->input == b->input &&
	       a->direction == b->direction && strcmp(a->chip, b->chip) == 0;
}

bool pin_normally_closed(const struct pin *pin)
{
	return pin->pull == (pin->active_low ? PULL_DOWN : PULL_UP);
}
