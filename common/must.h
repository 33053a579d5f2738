/* Helpers that exit when an essential resource is refused: memory, a descriptor or a thread. */
#pragma once

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>

/* Returns the result of a system call. If it is negative, prints `what` with errno and exits. */
static inline int must(int result, const char *what)
{
	if (result < 0)
		err(EX_OSERR, "%s", what);
	return result;
}

/* Returns zeroed memory, or exits. The caller frees it. */
static inline void *must_alloc(size_t size)
{
	void *memory = calloc(1, size ? size : 1);

	if (!memory)
		err(EX_OSERR, "calloc");
	return memory;
}

/* Returns the formatted text, or exits. The caller frees it. */
__attribute__((format(printf, 1, 2))) static inline char *must_format(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	must(vasprintf(&text, format, arguments), "vasprintf");
	va_end(arguments);
	return text;
}

/* Calls open_memstream(), and exits if that fails. */
static inline FILE *must_stream(char **text, size_t *size)
{
	FILE *stream = open_memstream(text, size);

	must(stream ? 0 : -1, "open_memstream");
	return stream;
}
