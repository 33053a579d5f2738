/* Collects the errors and warnings that are found while a config is read. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The caller sets the fields before `errors`, and zeroes the others. */
struct diagnostics {
	const char *file; /* a relative path in the config starts from this file's folder */
	FILE *out;	  /* receives each error and warning as one line; may be NULL */
	bool thorough; /* also decode the sound files and look for the TLS files, which is slow */
	/*
	 * simond wrote the file, from a config that was in use. Each value means exactly what it
	 * says, so none is refused for being a likely mistake.
	 */
	bool stored;
	/* Receives each error and warning as data. It may be NULL. */
	void (*note)(void *context, bool is_error, int line, const char *message);
	void *context;
	int errors;
	char scope[96];	  /* begins each message, as in "in [preset kids]: " */
	int scope_line;	  /* is given for a problem that has no line of its own */
	int settings;	  /* the number of lines that set a key */
	int64_t revision; /* of the bytes that were parsed; see config_revision() */
	int first_line;	  /* the line of the first error, or 0 */
	char first[400];  /* the text of the first error */
	char last[400];
	char in_web[400]; /* the text of an error that has made [web] unusable, if there is one */
};

/* Use line 0 for a problem with the whole file. */
__attribute__((format(printf, 3, 4))) void diagnose_error(struct diagnostics *diagnostics, int line,
							  const char *format, ...);
__attribute__((format(printf, 3, 4))) void diagnose_warning(struct diagnostics *diagnostics,
							    int line, const char *format, ...);
