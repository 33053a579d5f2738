#include <stdarg.h>
#include <string.h>

#include "common/text.h"
#include "config/diagnostics.h"

/* A file with more errors than this is probably not a config file. */
#define MAX_LISTED_ERRORS 200

__attribute__((format(printf, 4, 0))) static void
report(struct diagnostics *diagnostics, bool error, int line, const char *format, va_list arguments)
{
	char where[16] = "", what[400], text[1024];
	int scoped = snprintf(what, sizeof(what), "%s", diagnostics->scope);

	line = line > 0 ? line : diagnostics->scope_line;
	if (line)
		snprintf(where, sizeof(where), ":%d", line);
	vsnprintf(what + scoped, sizeof(what) - (size_t)scoped, format, arguments);
	snprintf(text, sizeof(text), "%.512s%s: %s%s", diagnostics->file, where,
		 error ? "" : "warning: ", what);
	text_sanitize(text);
	if (error && diagnostics->errors++ == 0) {
		diagnostics->first_line = line;
		snprintf(diagnostics->first, sizeof(diagnostics->first), "%.399s", text);
	}
	if (error)
		snprintf(diagnostics->last, sizeof(diagnostics->last), "%.399s", text);
	if (diagnostics->errors > MAX_LISTED_ERRORS)
		return;
	if (diagnostics->note)
		diagnostics->note(diagnostics->context, error, line, text_sanitize(what));
	if (!diagnostics->out)
		return;
	fprintf(diagnostics->out, "%s\n", text);
	if (error && diagnostics->errors == MAX_LISTED_ERRORS)
		fprintf(diagnostics->out,
			"only the first %d errors are listed; is this the right file?\n",
			MAX_LISTED_ERRORS);
}

void diagnose_error(struct diagnostics *diagnostics, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(diagnostics, true, line, format, arguments);
	va_end(arguments);
}

void diagnose_warning(struct diagnostics *diagnostics, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(diagnostics, false, line, format, arguments);
	va_end(arguments);
}
