#include "config/pins/uses.h"

bool pin_use_next(const struct config *config, struct pin_use *use)
{
	if (use->key)
		use->item++;
	else
		use->key = keys_table();
	while (use->key->name && use->item >= key_pins(use->key)) {
		use->item = 0;
		if (!key_of_pad(use->key) || ++use->pad == config->rules.pads) {
			use->pad = 0;
			use->key++;
		}
	}
	if (use->key->name)
		use->pin = (struct pin *)key_field(use->key, config, use->pad) + use->item;
	return use->key->name;
}
