/*
 * What simon-web and simon-admin agree on. A connection carries one request: a line of JSON with
 * `operation`, `secret` and `size`, and then that many bytes. The reply is one JSON object.
 */
#pragma once

#include <fnmatch.h>
#include <string.h>

#include "common/text.h"

#define ADMIN_SOCKET "/run/simon-admin"
#define PREVIOUS_CONFIG "simon-previous.ini"
#define STALE_MESSAGE                                                                              \
	"the settings were changed elsewhere after this page read them, so nothing was saved; "    \
	"check them, and save again"
/* The start of a simon-wifi.txt that the console has written. */
#define WIFI_HEADING "; Saved from the console"
/* It exists from a change of the firmware's lines until the next boot. */
#define RESTART_MARKER "/run/simon-notes/restart"
/* These parts exist only after their lines are in config.txt, and may be chosen before that. */
#define AMPLIFIER_CARD "plughw:CARD=MAX98357A"
#define PIXEL_DEVICES "/dev/spidev[01].0"
#define BAD_LANGUAGE_NAME "that is not the name of a language file, such as simon-language-it.txt"
#define SOUND_LIMIT (20 << 20)
#define BAD_SOUND_NAME                                                                             \
	"that is not a plain name for a sound; give the file a short name that ends in .wav, "     \
	".flac, .ogg or .mp3, and has none of \\ / : * ? \" < > | ~"

/*
 * Returns whether Settings may use a file of this name. The folder may also hold root's SSH key and
 * the kernel's command line, and FAT gives each file a second name with a ~ in it.
 */
static inline bool is_sound_name(const char *name)
{
	const char *at = name;

	while (text_character(at) && !strchr("\\/:*?\"<>|~", *at))
		at += text_character(at);
	return !*at && at - name <= 120 &&
	       fnmatch("[!. -]*.@(wav|flac|ogg|mp3)", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}
