/* The table of keys, which drives reading and printing, and the kinds of value they take. */
#pragma once

#include "daemon/config/config.h"

#define WHY_SIZE 256
#define PAD_SECTION "pad"

struct key;

struct kind {
	/* Stores the value, or says in `why` what is wrong with it and what to write. */
	bool (*parse)(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
	void (*print)(const struct key *key, const void *field, FILE *out);
};

struct key {
	const char *section;
	const char *name;
	const struct kind *kind;
	size_t offset, size;  /* in struct config; for a pad's key, of the first pad's */
	const char *fallback; /* the default, as one would write it */
	int64_t least, most;
	const char *word;		  /* stands for a field of all zeros, such as "off" */
	const char *(*choice)(int index); /* the words of a choice; NULL after the last */
	const char *const *by_pad;	  /* a pad key's defaults */
	uint32_t drivers;		  /* the displays that use it, if not all do */
};

extern const struct key keys[];
extern const int key_count;

/* values.c */
extern const struct kind kind_number, kind_percent, kind_pitch, kind_address, kind_seed;
extern const struct kind kind_switch, kind_choice, kind_color, kind_text, kind_duration;
/* lists.c */
extern const struct kind kind_numbers, kind_pads, kind_choices, kind_durations, kind_segments;
/* pins.c */
extern const struct kind kind_input, kind_output;

/* key.c */
bool key_of_pad(const struct key *key);
/* `pad` is 0 for the keys of other sections. */
void *key_field(const struct key *key, const struct config *config, int pad);
bool key_parse(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
void key_reset(const struct key *key, struct config *config, int pad);
void key_print(const struct key *key, const void *field, FILE *out);
/* How many struct pins its field holds. */
int key_pins(const struct key *key);
/* Ignoring case, and taking '-', '_' and ' ' as one. */
bool same_word(const char *a, const char *b);

/* Fills `why` and yields false. */
#define refuse(why, ...) (snprintf(why, WHY_SIZE, __VA_ARGS__), false)
/* Reads digits and moves past them. Too many give INT64_MAX, and none give -1. */
int64_t scan_number(const char **text);
