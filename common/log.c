#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/log.h"
#include "common/text.h"

void log_line(int level, const char *format, ...)
{
	char line[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	/* A desktop's shells inherit JOURNAL_STREAM too; only a service also has NOTIFY_SOCKET. */
	if (getenv("JOURNAL_STREAM") && getenv("NOTIFY_SOCKET") && !isatty(STDERR_FILENO))
		fprintf(stderr, "<%d>%s\n", level, text_sanitize(line));
	else
		fprintf(stderr, "%s\n", text_sanitize(line));
}
