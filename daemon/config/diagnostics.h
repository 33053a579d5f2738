/* A config while it is being read, and the steps that make it. */
#pragma once

#include "daemon/config/schema/key.h"

#define MAX_KEYS 96

struct draft {
	struct config *config;
	struct complaints *complaints;
	int line[MAX_KEYS][MAX_PADS];	  /* where the file set each key; 0 if it did not */
	bool refused[MAX_KEYS][MAX_PADS]; /* its value was bad, and its default stands in */
};

/* draft.c. Line 0 is the file as a whole. */
__attribute__((format(printf, 3, 4))) void complain(struct complaints *complaints, int line,
						    const char *format, ...);
__attribute__((format(printf, 3, 4))) void warn_of(struct complaints *complaints, int line,
						   const char *format, ...);
/* The line that set the key to which `field` belongs, or 0. */
int draft_line(const struct draft *draft, const void *field);
bool draft_refused(const struct draft *draft, const void *field);

/* decode.c: bytes to UTF-8 with '\n' line ends, which the caller frees, or NULL. */
char *config_decode(const char *bytes, size_t size, struct complaints *complaints);
/* lines.c: cuts up `text`. */
void config_take_lines(struct draft *draft, char *text);
/* assign.c */
struct place {
	const char *section; /* as in the table; NULL before the first, and "" in an unknown one */
	int pad;
};
struct place config_find_section(struct draft *draft, int line, const char *name);
void config_assign(struct draft *draft, int line, struct place place, const char *name,
		   const char *value);
/* resolve.c: the defaults and the errors that depend on more than one key. */
void config_resolve(struct draft *draft);
/* claims.c: gives each pin to one use. */
void config_settle_pins(struct draft *draft);
/* advice.c: warns of what is allowed, and is likely to go wrong. */
void config_advise(struct draft *draft);
/* print.c: one setting, without its comment. Returns its length, which may exceed the limit. */
int config_format(const struct key *key, const void *field, char text[CONFIG_SETTING_LIMIT + 1]);
