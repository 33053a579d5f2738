/* The config file that the set-up writes. */
#pragma once

#include "daemon/config/config.h"

/* Returns its text, which the caller frees. */
char *compose_config(const struct config *config);
/* Keeps what `path` held under another name, which it puts in `backup`. Returns -1 with errno set.
 */
int compose_save(const char *path, const char *text, char *backup, size_t size);
