/*
 * Small files that a power cut leaves either old or new, and never half written. `folder` is an
 * open directory or AT_FDCWD. A change outlasts a power cut once the caller has synced that folder.
 * On failure these set errno, and those that return an int return -1.
 */
#pragma once

#include <fcntl.h>
#include <limits.h>

#include "core/base.h"

#define FILE_LIMIT 65536

/* Returns the text, which the caller frees, or NULL. A file longer than `limit` gives EFBIG. */
char *file_read(int folder, const char *name, size_t limit, size_t *size);
/* Writes NAME.new, and renames it to NAME. A failure leaves no NAME.new behind. */
int file_replace(int folder, const char *name, const char *text);
/*
 * The same in two steps. Files that are all prepared before the first is committed share one commit
 * of the disk's journal, which spares the SD card. file_prepare() returns the descriptor of
 * NAME.new. Either of the others closes it, and file_discard() returns -1.
 */
int file_prepare(int folder, const char *name, const char *text);
int file_commit(int folder, const char *name, int fd);
int file_discard(int folder, const char *name, int fd);
/* Replaces the file and returns 1, or returns 0 if it already holds `text`. */
int file_update(int folder, const char *name, const char *text);
/*
 * Makes a name that no file has yet, with a number if it needs one: a.old and then a.old2, or
 * a.json and then a-2.json.
 */
int file_unused_name(int folder, const char *stem, const char *ending, char name[PATH_MAX]);
/* Adds an ending to the file's name in that way, so that it overwrites nothing. */
int file_set_aside(int folder, const char *name, const char *ending);
/* Closes `fd` if it is open, and returns `result` with errno unchanged. */
int file_close(int fd, int result);
/* Returns what an owner can do about this errno in the state folder. */
const char *file_fix(int error);
