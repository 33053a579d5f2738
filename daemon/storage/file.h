/* Small files that a power cut leaves either old or new, and never half written. */
#pragma once

#include <limits.h>

#include "core/base.h"

#define FILE_LIMIT 65536

/* Returns the text, which the caller frees, or NULL with errno set. */
char *file_read(const char *path, size_t *size);
/* Writes nothing if the file has that text already. These return -1 with errno set. */
int file_update(const char *path, const char *text);
/* Renames it to PATH.bad, or PATH.bad2 and so on. Nothing is ever overwritten. */
int file_set_aside(const char *path);
