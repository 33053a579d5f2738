#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "common/hash.h"
#include "config/schema/preset-section.h"
#include "config/syntax/words.h"

const char *preset_section_name(const char *section)
{
	const char *rest = section + strnlen(section, strlen(PRESET_SECTION));

	if (strncasecmp(section, PRESET_SECTION, strlen(PRESET_SECTION)) != 0 ||
	    !strchr(" _-:.", *rest))
		return NULL;
	return rest + strspn(rest, " _-:.");
}

int preset_find(const struct presets *presets, const char *name)
{
	int preset = presets->count;

	while (preset >= 0 && !same_word(name, preset_name(presets, preset)))
		preset--;
	return preset;
}

/* The id is stored, so this must not change. It is never 0. */
static int64_t id_of(const char *name)
{
	uint64_t hash = HASH_START;

	for (; *name; name++)
		hash = hash_add(
			hash,
			&(char){
				(char)(strchr(" -", *name) ? '_' : tolower((unsigned char)*name)) },
			1);
	return (int64_t)(hash >> 12) + 1;
}

int preset_add(struct presets *presets, const char *name, char why[WHY_SIZE])
{
	int preset = preset_find(presets, name);
	const char *problem = NULL;

	if (preset > 0)
		return preset;
	if (!*name)
		problem = "a preset needs a name; write it as in [preset kids]";
	else if (!preset || same_word(name, "none"))
		problem = "normal and none mean no preset; choose another name";
	else if (strlen(name) > PRESET_NAME_LIMIT)
		problem = "the preset's name is longer than 30 bytes; shorten it";
	else if (strpbrk(name, ",+/\"[];#="))
		problem = "a preset's name cannot hold any of , + / \" [ ] ; # =; write it without";
	else if (presets->count == MAX_PRESETS)
		problem = "there are more than eight presets; remove one";
	if (problem) {
		strcpy(why, problem);
		return -1;
	}
	preset = ++presets->count;
	strcpy(presets->name[preset], name);
	presets->id[preset] = id_of(name);
	return preset;
}

const struct key *preset_key(const char *name)
{
	FOR_EACH_PRESET_KEY(key) {
		if (same_word(name, key->name))
			return key;
	}
	return NULL;
}

void preset_explain_key(const char *name, char why[WHY_SIZE])
{
	/* A line that is not even a word may be a stray secret, so it is not quoted. */
	bool is_word = strlen(name) < 60 && fnmatch("+([a-z_ -])?([0-9]).+([a-z_-])?([0-9])", name,
						    FNM_EXTMATCH | FNM_CASEFOLD) == 0;
	const struct key *guess = NULL;
	int distance = 3;

	FOR_EACH_PRESET_KEY(key) {
		int own = key->base && same_word(name, key->base->name)
				  ? 0
				  : word_distance(name, key->name);

		guess = own < distance ? key : guess;
		distance = MIN(own, distance);
	}
	if (guess)
		snprintf(why, WHY_SIZE, "unknown key '%.60s'; did you mean '%s'?", name,
			 guess->name);
	else
		snprintf(why, WHY_SIZE,
			 "a preset cannot set %s; it takes a game's keys such as classic.steps, "
			 "cabinet.games, cabinet.coins_per_game, the numbers of tickets such as "
			 "tickets.per_win, and hours and days",
			 is_word ? name : "that");
}
