/*
 * Parses the syntax of simon.ini: sections, settings, comments and quotes. It knows no key names.
 */
#pragma once

#include "config/diagnostics.h"

/* Longer than any setting that --check prints, so that its output is always a valid config. */
#define INI_SETTING_LIMIT 1000

/* The kind of a value decides which ; and # signs belong to it. simon.ini(5) has the rule. */
enum ini_style {
	INI_WORD, /* a number, a duration or a word: it holds no sign */
	INI_PIN,  /* a pin or an address, whose last part a sign must not cut off */
	INI_LIST,
	INI_TEXT,
};

struct ini_setting {
	int line;
	const char *name;
	bool name_stands_apart;	 /* there is a space between the name and the = */
	const char *value;	 /* exactly as it was written, without quotes or outer spaces */
	const char *start, *end; /* where the value is in the text, with its quotes */
};

struct ini_handler {
	/* `name` is NULL if the section line is malformed. */
	void (*section)(void *context, int line, const char *name);
	void (*setting)(void *context, const struct ini_setting *setting);
	void *context;
	/* Returns the style of the key `name`. If this is NULL, every value is INI_TEXT. */
	enum ini_style (*style)(void *context, const char *name);
};

/* Parses `text`, which comes from config_decode(), and modifies it in place. */
void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics);
/*
 * Returns the quotation mark to write on both sides of `value`, so that ini_read() gives it back
 * unchanged. Returns "" if it needs none, and NULL if neither kind would work.
 */
const char *ini_quote(const char *value);
