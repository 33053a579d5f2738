/* Edits a config one line at a time, so that its comments and its layout stay as they are. */
#pragma once

#include "config/schema/keys.h"

/* A line that sets a key, or that begins a section. */
struct entry_line {
	const char *section;
	int pad;
	const struct key *key; /* NULL for the start of a section */
	int number;
	const char *value; /* without its quotes */
};

struct lines {
	char *text;   /* as config_decode() gives it */
	char *parsed; /* the copy that the values point into */
	struct entry_line *entry;
	int count;
};

/* Returns false if the bytes are not text. `lines` must be zeroed, or hold an earlier reading. */
bool lines_read(struct lines *lines, const char *bytes, size_t size);
void lines_free(struct lines *lines);
/* These return NULL if there is no such line. */
const struct entry_line *lines_find(const struct lines *lines, const struct key *key, int pad);
const struct entry_line *lines_at(const struct lines *lines, int number);

/*
 * Sets a key, or removes its line if `value` is empty. Returns false, and changes nothing, if the
 * value cannot be written so that it reads back the same.
 */
bool lines_set(struct lines *lines, const struct key *key, int pad, const char *value);
/* Turns a line into a comment. */
void lines_disable(struct lines *lines, int number);
