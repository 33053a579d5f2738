/* What a reading of the config found wrong. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

/* Fill in the first three; zero the rest. */
struct diagnostics {
	const char *file;
	FILE *out;     /* takes every error and warning, a line each; may be NULL */
	bool thorough; /* the sound files are decoded too, which takes time */
	int errors;
	int first_line; /* of the first error; 0 if it has none */
	char first[400];
};

/* Line 0 is the file as a whole. */
__attribute__((format(printf, 3, 4))) void diagnose_error(struct diagnostics *diagnostics, int line,
							  const char *format, ...);
__attribute__((format(printf, 3, 4))) void diagnose_warning(struct diagnostics *diagnostics,
							    int line, const char *format, ...);
