/*
 * What simon-web and simon-admin agree on. A connection carries one request: a line of JSON with
 * `operation`, `secret` and `size`, and then that many bytes. The reply is one JSON object.
 */
#pragma once

#include <fnmatch.h>

#include "core/base.h"

#define ADMIN_SOCKET "/run/simon-admin"
#define PREVIOUS_CONFIG "simon-previous.ini"
#define STALE_MESSAGE                                                                              \
	"the settings were changed elsewhere after this page read them, so nothing was saved; "    \
	"check them, and save again"
/* The start of a simon-wifi.txt that the console has written. */
#define WIFI_HEADING "; Saved from the console"
#define SOUND_LIMIT (20 << 20)
#define SOUND_ENDING ".@(wav|flac|ogg|mp3)"

/* Returns whether a sound file that lies beside the config could have this name. */
static inline bool is_sound_name(const char *name)
{
	return fnmatch("*" SOUND_ENDING, name,
		       FNM_EXTMATCH | FNM_CASEFOLD | FNM_PATHNAME | FNM_PERIOD) == 0;
}
