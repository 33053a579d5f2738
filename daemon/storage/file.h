/*
 * Small files that a power cut leaves either old or new, and never half written. `folder` is an
 * open directory or AT_FDCWD. A change is lasting only once the caller has synced that folder.
 */
#pragma once

#include <fcntl.h>
#include <limits.h>

#include "core/base.h"

#define FILE_LIMIT 65536

/* Returns the text, which the caller frees, or NULL with errno set. */
char *file_read(int folder, const char *name, size_t limit, size_t *size);
/* Returns 1, or 0 if the file had that text already. These return -1 with errno set. */
int file_update(int folder, const char *name, const char *text);
/* Writes after the first `keep` bytes, and syncs the folder too. A power cut may leave a part. */
int file_append(int folder, const char *name, size_t keep, const char *text);
/* Renames it to NAME.bad, or NAME.bad2 and so on, and says which. Nothing is ever overwritten. */
int file_set_aside(int folder, const char *name, char aside[NAME_MAX]);
