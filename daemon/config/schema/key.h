/* A key of simon.ini, and the kind of value that it takes. */
#pragma once

#include <stdio.h>

#include "daemon/config/config.h"

#define WHY_SIZE 256
#define PAD_SECTION "pad"
#define INPUT_SECTION "input"

struct key;

struct kind {
	/* Stores the value, or says in `why` what is wrong with it and what to write. */
	bool (*parse)(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
	void (*print)(const struct key *key, const void *field, FILE *out);
	bool is_pins; /* its field is one struct pin or several */
	bool is_input;
};

struct key {
	const char *section;
	const char *name;
	const struct kind *kind;
	size_t offset, size;	  /* in struct config; in a numbered section, of the first */
	const char *default_text; /* the default, as one would write it */
	int64_t least, most;
	const char *word;		  /* stands for a field of all zeros, such as "off" */
	const char *(*choice)(int index); /* the words of a choice; NULL after the last */
	const char *const *pad_defaults;  /* a pad key's defaults */
	const void *default_value;	  /* the default as data, in place of `fallback` */
	uint32_t drivers;		  /* the displays that use it, if not all do */
	bool secret;			  /* it is never printed */
	bool omit_if_unset;		  /* it is printed only if it is set */
};

bool key_of_pad(const struct key *key);
/* How many sections of that name there may be, numbered from 1; 0 if it takes no number. */
int section_numbers(const char *section);
/* How many fields it has: one for each of its sections. */
int key_fields(const struct key *key);
/* `pad` counts the numbered sections from 0, and is 0 for the keys of others. */
void *key_field(const struct key *key, const struct config *config, int pad);
bool key_parse(const struct key *key, const char *text, void *field, char why[WHY_SIZE]);
/* Returns false if the default does not parse. */
bool key_reset(const struct key *key, struct config *config, int pad);
void key_print(const struct key *key, const void *field, FILE *out);
/* How many struct pins its field holds. */
int key_pins(const struct key *key);
/* Its field is all zeros. */
bool key_is_unset(const struct key *key, const void *field);
