/* Collects the errors and warnings that are found while a config is read. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

/* The caller sets `file`, `out`, `thorough` and `stored`, and zeroes the other fields. */
struct diagnostics {
	const char *file;
	FILE *out;     /* receives each error and warning as one line; may be NULL */
	bool thorough; /* also decode the sound files and look for the TLS files, which is slow */
	/*
	 * simond wrote the file, from a config that was in use. Each value means exactly what it
	 * says, so none is refused for being a likely mistake.
	 */
	bool stored;
	int errors;
	int first_line;	 /* the line of the first error, or 0 */
	char first[400]; /* the text of the first error */
};

/* Use line 0 for a problem with the whole file. */
__attribute__((format(printf, 3, 4))) void diagnose_error(struct diagnostics *diagnostics, int line,
							  const char *format, ...);
__attribute__((format(printf, 3, 4))) void diagnose_warning(struct diagnostics *diagnostics,
							    int line, const char *format, ...);
