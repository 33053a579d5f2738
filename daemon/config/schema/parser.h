/* A config while it is being read: matches sections and keys to the table, and notes their lines.
 */
#pragma once

#include "core/catalog.h"
#include "daemon/config/schema/keys.h"

struct source_line {
	int number;   /* 0 if the file does not set the key */
	bool refused; /* its value was bad, and its default stands in */
};

struct parser {
	struct config *config;
	struct diagnostics *diagnostics;
	struct source_line (*lines)[MAX_PADS]; /* for each key */
	const char *section; /* as in the table; NULL before the first, and "" in an unknown one */
	int pad;
	int errors_before; /* that section */
	bool bad_web, bad_mqtt;
};

/* Sets every key to its default. */
void parser_init(struct parser *parser, struct config *config, struct diagnostics *diagnostics);
/* After the last line. Empties [web] and [mqtt] if they have errors of their own. */
void parser_finish(struct parser *parser);
void parser_destroy(struct parser *parser);
/* As a struct ini_handler. */
void parser_section(void *context, int line, const char *name);
void parser_setting(void *context, int line, const char *name, const char *value);

/* Of the key to which a field of the config belongs. */
int parser_line(const struct parser *parser, const void *field);
bool parser_refused(const struct parser *parser, const void *field);
