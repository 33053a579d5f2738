/* A config as the daemon stores one: what --check prints, between two lines that vouch for it. */
#pragma once

#include "daemon/config/config.h"

/* Returns -1 with errno set. */
int snapshot_write(const char *path, const struct config *config);
/* Returns whether there is a whole one. If not, `config` must not be used. */
bool snapshot_read(const char *path, struct config *config);
