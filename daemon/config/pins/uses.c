#include "daemon/config/pins/uses.h"

int uses_list(const struct config *config, struct pin_use uses[MAX_USES])
{
	int count = 0;

	for (const struct key *key = keys; key < keys + key_count; key++) {
		for (int pad = 0; pad < (key_of_pad(key) ? config->rules.pads : 1); pad++) {
			struct pin *pins = key_field(key, config, pad);

			for (int i = 0; i < key_pins(key); i++)
				uses[count++] = (struct pin_use){ key, pad, &pins[i] };
		}
	}
	return count;
}
