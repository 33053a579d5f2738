/* A key of simon.ini, and the kind of value that it takes. */
#pragma once

#include <stdio.h>

#include "config/config.h"
#include "config/syntax/ini.h"

#define WHY_SIZE 256
#define SECTION_SIZE 40
#define PAD_SECTION "pad"
#define INPUT_SECTION "input"
#define PRESET_SECTION "preset"

struct key;

struct kind {
	/* Stores the value in `field`. On failure, writes the cause and the fix to `why`. */
	bool (*parse)(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
	void (*print)(const struct key *key, const void *field, FILE *out);
	/*
	 * Refuses a text that parses, but probably means something else to its author. May be NULL.
	 * It must accept whatever `print` writes for a value that it has accepted.
	 */
	bool (*check)(const struct key *key, const char *text, char why[WHY_SIZE]);
	/* Every character counts, so none is made plain. Errors of such a kind never quote the
	 * value. */
	bool is_literal;
	bool is_list;
	bool is_pins; /* the field is one struct pin, or an array of them */
	bool is_input;
};

struct key {
	const char *section;
	const char *name;
	const struct kind *kind;
	size_t offset, size;	  /* of the field in struct config (for [pad N], of pad 1) */
	const char *default_text; /* the default, as it is written in the file */
	int64_t least, most;
	const char *word;		  /* the word for an all-zero field, such as "off" */
	const char *(*choice)(int index); /* the allowed words; NULL after the last */
	const char *const *pad_defaults;  /* for a pad key, the default text of each pad */
	const void *default_value;	  /* if set, used instead of `default_text` */
	uint32_t drivers;		  /* the display drivers that use the key; 0 for all */
	bool secret;			  /* no message shows the value */
	bool needed_to_play;	/* config_print() includes the value even if it is secret */
	bool omit_if_unset;	/* the key is printed only if it is set */
	bool in_presets;	/* a preset may override it */
	bool derived;		/* as in struct setting */
	const struct key *base; /* for a key of [preset NAME]: the key that it overrides, if any */
};

enum ini_style key_style(const struct key *key);
bool key_of_pad(const struct key *key);
bool key_of_preset(const struct key *key);
bool key_names_a_sound(const struct key *key);
/* Returns whether the value is a password or a URL, which is never printed or sent. */
bool key_is_hidden(const struct key *key);
/* Returns the highest N of a numbered section such as [pad N], or 0 for any other section. */
int section_numbers(const char *section);
/* Writes the name of the key's section, such as "pad 2", to `name`, and returns that. */
const char *key_section(const struct key *key, int pad, char name[SECTION_SIZE]);
/* Returns how many fields the key has: one for each N of a numbered section, and otherwise 1. */
int key_fields(const struct key *key);
/* Returns the key's field in `config`. `pad` is N - 1 in a numbered section, and otherwise 0. */
void *key_field(const struct key *key, const struct config *config, int pad);
/*
 * Parses `text` into `field`. If the key has a `word`, its errors end in ", or WORD". The errors of
 * a secret key never quote `text`.
 */
bool key_parse(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
/* After key_parse(), refuses a value that is probably a mistake. */
bool key_check(const struct key *key, const char *text, char why[WHY_SIZE]);
/* Returns whether key_parse() would succeed. */
bool key_accepts(const struct key *key, const char *text);
/* Sets the field to its default. Returns false if the default does not parse. */
bool key_reset(const struct key *key, struct config *config, int pad);
/* Replaces the value in `field`. A single duration keeps the proportions of the list it replaces.
 */
void key_replace(const struct key *key, void *field, const void *value);
void key_print(const struct key *key, const void *field, FILE *out);
/* Returns the number of pins in the key's field, or 0 if it is not a pin key. */
int key_pins(const struct key *key);
/* Returns whether the field is all zeros. */
bool key_is_unset(const struct key *key, const void *field);
