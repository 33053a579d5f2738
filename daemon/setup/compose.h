/* Builds and saves the config file for simond --setup. */
#pragma once

#include "config/config.h"

/* Returns the config as the text of a file. The caller frees it. */
char *compose_config(const struct config *config);
/*
 * Writes `text` to `path`, with mode 640 and the group simon. Any old file is first copied to a new
 * name, which is returned in `backup` (empty if there was no file). Returns -1 with errno set on
 * failure.
 */
int compose_save(const char *path, const char *text, char backup[PATH_MAX]);
