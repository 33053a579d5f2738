/*
 * Presets: named sets of rules. The core is handed each set whole, and only chooses among them.
 * Preset 0 is NORMAL, the config file with no preset.
 */
#pragma once

#include "core/rules.h"
#include "core/scoreboards.h"

#define MAX_PRESETS 8
#define PRESET_SLOTS (1 + MAX_PRESETS)
#define PRESET_NAME_LIMIT 30

struct presets {
	int count; /* without NORMAL */
	char name[PRESET_SLOTS][PRESET_NAME_LIMIT + 2];
	int64_t id[PRESET_SLOTS]; /* a hash of the name, for the records; 0 for NORMAL */
	struct opening
		hours[PRESET_SLOTS]; /* at which it is in force by itself, if they are given */
	uint32_t days[PRESET_SLOTS]; /* the set of weekdays with those hours, or 0 for all */
	uint8_t of_pad[MAX_PADS];    /* the preset of a game that this pad starts */
};

struct rulebook {
	const struct presets *presets;
	/* By the preset in force, and then by that of a pad. NULL if no pad has that preset. */
	const struct rules *rules[PRESET_SLOTS][PRESET_SLOTS];
	uint32_t fixed_answers; /* the set of the games that any of them offers with a fixed answer
				 */
};

#define FOR_EACH_RULES(each, book)                                                                 \
	for (int place_ = 0; place_ < PRESET_SLOTS * PRESET_SLOTS; place_++)                       \
		for (const struct rules *(each) =                                                  \
			     (book)->rules[place_ / PRESET_SLOTS][place_ % PRESET_SLOTS];          \
		     (each); (each) = NULL)

static inline const char *preset_name(const struct presets *presets, int preset)
{
	return preset ? presets->name[preset] : NORMAL;
}

/* Returns the times at which the preset is in force by itself, as if they were opening hours. */
struct hours preset_hours(const struct presets *presets, int preset);
/* Names a preset together with that of a pad, as in "happy hour + kids". */
void preset_label(const struct presets *presets, int preset, int of_pad,
		  char label[PRESET_LABEL_SIZE]);
/* The same, but leaves out a preset that changes no rule of that game. */
void rulebook_scoreboard(const struct rulebook *book, int preset, int of_pad, int game,
			 char label[PRESET_LABEL_SIZE]);
/* Returns whether a game has a price under any preset. */
bool rulebook_has_price(const struct rulebook *book);
