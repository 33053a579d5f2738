/*
 * Parses the syntax of simon.ini: sections, settings, comments and quotes. It knows no key names.
 */
#pragma once

#include "config/diagnostics.h"

/* Longer than any setting that --check prints, so that its output is always a valid config. */
#define INI_SETTING_LIMIT 1000

/* A ; or # in a value that is not in quotes. The texts have been through plain_text(). */
struct ini_mark {
	char sign;
	const char *before; /* the value so far, with no spaces at its end */
	int gap;	    /* the number of spaces before the sign; a tab counts as two */
	const char *after;  /* the rest of the line */
};

enum ini_meaning {
	INI_COMMENT, /* the mark begins a comment */
	INI_VALUE,   /* the mark is part of the value */
	INI_UNCLEAR, /* it could be either, so the line is refused */
};

struct ini_handler {
	/* `name` is NULL if the section line is malformed. */
	void (*section)(void *context, int line, const char *name);
	/* `value` is exactly as it was written, without the quotes or the spaces around it. */
	void (*setting)(void *context, int line, const char *name, const char *value);
	void *context;
	/* Decides what a mark means for the key `name`. If NULL, ini_mark_in_text() decides. */
	enum ini_meaning (*mark)(void *context, const char *name, const struct ini_mark *mark);
};

/* Parses `text`, which comes from config_decode(), and modifies it in place. */
void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics);
/* The rule for a value that may hold any character, such as a password. */
enum ini_meaning ini_mark_in_text(const struct ini_mark *mark);
/*
 * Returns the quotation mark to write on both sides of `value`, so that ini_read() gives it back
 * unchanged. Returns "" if it needs none, and NULL if neither kind would work.
 */
const char *ini_quote(const char *value);
