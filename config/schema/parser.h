/* Matches sections and keys to the table of keys, and records the line that sets each key. */
#pragma once

#include "config/schema/keys.h"
#include "config/syntax/ini.h"
#include "core/catalog.h"

struct source_line {
	int number;   /* 0 if the file does not set the key */
	bool refused; /* the value was invalid, so the default is used */
};

struct parser {
	struct config *config;
	struct diagnostics *diagnostics;
	struct source_line (*lines)[MAX_PADS]; /* by key, and then by pad or by preset */
	int preset_line[PRESET_SLOTS];
	struct source_line hours_line[PRESET_SLOTS], days_line[PRESET_SLOTS];
	const char *section; /* NULL before the first section, and "" in an unknown one */
	int pad;	     /* in [preset NAME], the number of that preset */
	int errors_before;   /* the error count at the start of this section */
	bool bad_web, bad_mqtt;
};

/* Sets every key to its default. */
void parser_init(struct parser *parser, struct config *config, struct diagnostics *diagnostics);
/* Call this after the last line. It clears [web] or [mqtt] if that section has an error. */
void parser_finish(struct parser *parser);
void parser_destroy(struct parser *parser);
/* The callbacks for a struct ini_handler. */
void parser_section(void *context, int line, const char *name);
void parser_setting(void *context, const struct ini_setting *setting);
enum ini_style parser_style(void *context, const char *name);

/* Returns the key with this name in the section that is being read, or NULL. */
const struct key *parser_key(const struct parser *parser, const char *name);
/* These return the `struct source_line` values of the key that owns `field` in the config. */
int parser_line(const struct parser *parser, const void *field);
bool parser_refused(const struct parser *parser, const void *field);
