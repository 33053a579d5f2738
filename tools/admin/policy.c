#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/sound/cards.h"
#include "config/schema/kinds.h"
#include "tools/admin/policy.h"
#include "tools/admin/protocol.h"

/* The author must still be able to reach the console afterwards, and a guesser must not. */
static const char *check_way_in(const struct change *change, const void *field)
{
	const struct web_settings *web = &change->wanted->web;
	bool keeps_port = web->listen.port == change->present->web.listen.port;

	if (field == web->admin_secret && !*web->admin_secret)
		return "without admin_secret, this page could never be opened again; write a new "
		       "one";
	if ((field == web->secret || field == web->admin_secret) && web_secret_is_short(field))
		return "that is short enough to be guessed; write at least 8 characters";
	if (field == web->hotspot.password && !*web->hotspot.password && change->by_hotspot)
		return "you are connected through the hotspot; connect in another way to switch it "
		       "off";
	if (field != &web->listen)
		return NULL;
	if (!change->by_hotspot && !(keeps_port && strcmp(web->listen.host, "0.0.0.0") == 0))
		return "this could cut you off from the console; change it through the hotspot, or "
		       "in "
		       "simon.ini itself";
	if (change->by_hotspot && !*web->listen.host && !change->has_wifi_file)
		return NULL;
	if (change->by_hotspot && (strcmp(web->listen.host, "0.0.0.0") != 0 || !web->listen.port))
		return "the console could not be reached once the cabinet is on another network; "
		       "write "
		       "0.0.0.0:8080";
	return NULL;
}

/* An ALSA name can run a command, so only the names of real cards are accepted. */
static bool is_card(const char *name)
{
	struct card cards[MAX_CARDS];
	bool found = strcmp(name, SOUND_NONE) == 0;

	for (int i = 0, count = cards_list(cards); i < count; i++)
		found |= strcmp(name, cards[i].name) == 0;
	return found;
}

static bool is_device(const char *path, const char *pattern)
{
	struct stat status;

	return fnmatch(pattern, path, 0) == 0 && !strstr(path, "..") && stat(path, &status) == 0 &&
	       S_ISCHR(status.st_mode);
}

static bool is_sound_in(const char *folder, const char *path)
{
	size_t length = strlen(folder);
	struct stat status;

	return strncmp(path, folder, length) == 0 && path[length] == '/' &&
	       is_sound_name(path + length + 1) && lstat(path, &status) == 0 &&
	       S_ISREG(status.st_mode);
}

static const char *check_reach(const struct change *change, const struct key *key, const char *text)
{
	const struct board_settings *board = &change->wanted->board;

	if (change->manages_firmware &&
	    ((text == board->sound.device && strcmp(text, AMPLIFIER_CARD) == 0) ||
	     (text == board->pixels.device && fnmatch(PIXEL_DEVICES, text, 0) == 0)))
		return NULL;
	if (text == board->sound.device && !is_card(text))
		return "that is not a sound card of this cabinet; choose auto, none or a card from "
		       "the list";
	if (text == board->pixels.device && !is_device(text, "/dev/spidev*"))
		return "there is no such SPI device; switch SPI on in config.txt, and write "
		       "/dev/spidev0.0";
	if (strcmp(key->section, INPUT_SECTION) == 0 && *text == '/' &&
	    !is_device(text, "/dev/input/*"))
		return "there is no such input device; plug it in, or write a part of its name";
	if (key_names_a_sound(key) && !is_sound_in(change->sound_folder, text))
		return "the cabinet has no such sound; upload it first";
	if (key->kind == &kind_path && !key_names_a_sound(key))
		return "this file cannot be chosen from the network; set it in simon.ini itself";
	return NULL;
}

static bool has_value(const struct config *config, const struct key *key, int pad,
		      const void *value)
{
	return memcmp(key_field(key, config, pad), value, key->size) == 0;
}

const char *policy_objection(const struct change *change, const struct key *key, int pad)
{
	const void *field = key_field(key, change->wanted, pad);
	const char *objection = check_way_in(change, field);

	if (has_value(change->present, key, pad, field))
		return NULL;
	/* A value of the previous file was written by root, or has passed these checks before. */
	if (objection || key_is_unset(key, field) ||
	    (has_value(change->previous, key, pad, field) &&
	     (!key_names_a_sound(key) || access(field, F_OK) == 0)))
		return objection;
	return check_reach(change, key, field);
}
