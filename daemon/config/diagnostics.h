/* A config while it is being read, and the steps that make it. */
#pragma once

#include "daemon/config/schema/key.h"

#define MAX_KEYS 96

struct parser {
	struct config *config;
	struct diagnostics *diagnostics;
	int line[MAX_KEYS][MAX_PADS];	  /* where the file set each key; 0 if it did not */
	bool refused[MAX_KEYS][MAX_PADS]; /* its value was bad, and its default stands in */
};

/* parser.c. Line 0 is the file as a whole. */
__attribute__((format(printf, 3, 4))) void diagnose_error(struct diagnostics *diagnostics, int line,
							  const char *format, ...);
__attribute__((format(printf, 3, 4))) void diagnose_warning(struct diagnostics *diagnostics,
							    int line, const char *format, ...);
/* The line that set the key to which `field` belongs, or 0. */
int parser_line(const struct parser *parser, const void *field);
bool parser_refused(const struct parser *parser, const void *field);

/* decode.c: bytes to UTF-8 with '\n' line ends, which the caller frees, or NULL. */
char *config_decode(const char *bytes, size_t size, struct diagnostics *diagnostics);
/* lines.c: cuts up `text`. */
void config_take_lines(struct parser *parser, char *text);
/* assign.c */
struct place {
	const char *section; /* as in the table; NULL before the first, and "" in an unknown one */
	int pad;
};
struct place config_find_section(struct parser *parser, int line, const char *name);
void config_assign(struct parser *parser, int line, struct place place, const char *name,
		   const char *value);
/* resolve.c: the defaults and the errors that depend on more than one key. */
void config_resolve(struct parser *parser);
/* claims.c: gives each pin to one use. */
void pins_allocate(struct parser *parser);
/* advice.c: warns of what is allowed, and is likely to go wrong. */
void config_warn(struct parser *parser);
/* print.c: one setting, without its comment. Returns its length, which may exceed the limit. */
int config_format(const struct key *key, const void *field, char text[CONFIG_SETTING_LIMIT + 1]);
