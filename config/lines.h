/* Edits a config one line at a time, so that its comments and its layout stay as they are. */
#pragma once

#include "config/schema/keys.h"

struct config_line {
	char *text;	       /* without its line end */
	const char *section;   /* if the line begins a section or sets a key, and otherwise NULL */
	int pad;	       /* in a preset, its number in `presets` */
	const struct key *key; /* NULL unless the line sets a known key */
	char *value;	       /* without its quotes */
	size_t start, end;     /* of the value in `text`, with its quotes */
};

/* Line N of the file is line[N - 1]. The last one is what follows the last line end. */
struct lines {
	struct config_line *line;
	int count;
	bool has_crlf;
	struct presets presets; /* only their names */
};

/* Returns false if the bytes are not text. Otherwise the caller must call lines_free(). */
bool lines_read(struct lines *lines, const char *bytes, size_t size);
void lines_free(struct lines *lines);
/* Returns the file in UTF-8, with the line ends that it had. The caller frees it. */
char *lines_bytes(const struct lines *lines, size_t *size);
/* Writes the name of the section that has this key, such as "pad 2" or "preset kids". */
const char *lines_section(const struct lines *lines, const struct key *key, int pad,
			  char name[SECTION_SIZE]);
/* Does the reverse, and also accepts a preset that is new. If it returns NULL, `why` says why. */
const struct key *lines_key(struct lines *lines, const char *section, const char *name, int *pad,
			    char why[WHY_SIZE]);
/* These return the line of a setting, or NULL if there is none. */
const struct config_line *lines_find(const struct lines *lines, const struct key *key, int pad);
const struct config_line *lines_at(const struct lines *lines, int number);

/*
 * Sets a key, or removes its line if `value` is empty. Returns false, and changes nothing, if the
 * value cannot be written so that it reads back the same. A preset goes with its last key.
 */
bool lines_set(struct lines *lines, const struct key *key, int pad, const char *value);
/* Turns a line into a comment. */
void lines_disable(struct lines *lines, int number);
