/*
 * The limits on a config that comes from the network. They apply to the parsed settings, so it does
 * not matter how the text is written.
 */
#pragma once

#include "config/schema/keys.h"

struct change {
	const struct config *present, *previous, *wanted;
	const char *sound_folder;
	bool has_wifi_file;
	bool by_hotspot; /* the author is connected through the hotspot */
	bool manages_firmware;
};

/* Returns why the wanted value of this key is refused, as "cause; fix". Returns NULL if it is not.
 */
const char *policy_objection(const struct change *change, const struct key *key, int pad);
