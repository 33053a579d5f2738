/* For what start-up cannot go on without: memory, descriptors, threads. */
#pragma once

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>

/* Passes on the result of a system call, or exits. */
static inline int must(int result, const char *what)
{
	if (result < 0)
		err(EX_OSERR, "%s", what);
	return result;
}

/* Zeroed. The caller frees it. */
static inline void *must_alloc(size_t size)
{
	void *memory = calloc(1, size ? size : 1);

	if (!memory)
		err(EX_OSERR, "calloc");
	return memory;
}

/* As open_memstream(). */
static inline FILE *must_stream(char **text, size_t *size)
{
	FILE *stream = open_memstream(text, size);

	must(stream ? 0 : -1, "open_memstream");
	return stream;
}
