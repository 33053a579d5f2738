/* The state folder, and the file system that it is on. */
#pragma once

#include "core/base.h"

/*
 * Opens and locks the folder, and makes it if need be. Returns -1 with errno set on failure;
 * EWOULDBLOCK means that another process has the lock.
 */
int folder_open(const char *path);
/* Returns whether `path` still leads to the open folder. A mount or an unmount changes that. */
bool folder_is_at(int folder, const char *path);
/* Returns whether the folder is on tmpfs, directly or as the writable layer of an overlay. */
bool folder_is_in_memory(int folder);
