#include <stdarg.h>
#include <string.h>

#include "daemon/config/diagnostics.h"
#include "daemon/log.h"

/* More than this many, and the file is something other than a config. */
#define MOST_ERRORS 200

__attribute__((format(printf, 4, 0))) static void
report(struct complaints *complaints, bool error, int line, const char *format, va_list arguments)
{
	char where[16] = "", what[400], text[1024];

	if (line)
		snprintf(where, sizeof(where), ":%d", line);
	vsnprintf(what, sizeof(what), format, arguments);
	snprintf(text, sizeof(text), "%.512s%s: %s%s", complaints->file, where,
		 error ? "" : "warning: ", what);
	text_tame(text);
	if (error && complaints->errors++ == 0) {
		complaints->first_line = line;
		snprintf(complaints->first, sizeof(complaints->first), "%.399s", text);
	}
	if (!complaints->out || complaints->errors > MOST_ERRORS)
		return;
	fprintf(complaints->out, "%s\n", text);
	if (error && complaints->errors == MOST_ERRORS)
		fprintf(complaints->out,
			"that is %d errors, and no more are listed; is this the right file?\n",
			MOST_ERRORS);
}

void complain(struct complaints *complaints, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(complaints, true, line, format, arguments);
	va_end(arguments);
}

void warn_of(struct complaints *complaints, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	report(complaints, false, line, format, arguments);
	va_end(arguments);
}

/* Returns the index of the field's key. Every field that is asked about has one. */
static int locate(const struct draft *draft, const void *field, int *pad)
{
	size_t offset = (size_t)((const char *)field - (const char *)draft->config);
	int i = 0;

	while (offset < keys[i].offset ||
	       offset >= keys[i].offset + keys[i].size * (key_of_pad(&keys[i]) ? MAX_PADS : 1))
		i++;
	*pad = (int)((offset - keys[i].offset) / keys[i].size);
	return i;
}

int draft_line(const struct draft *draft, const void *field)
{
	int pad, key = locate(draft, field, &pad);

	return draft->line[key][pad];
}

bool draft_refused(const struct draft *draft, const void *field)
{
	int pad, key = locate(draft, field, &pad);

	return draft->refused[key][pad];
}
