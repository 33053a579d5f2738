/* A config as the daemon stores one: what --check prints, between two lines that vouch for it. */
#pragma once

#include "daemon/config/config.h"
#include "daemon/storage/file.h"

/* As file_update(). */
int snapshot_write(int folder, const char *name, const struct config *config);
/* Returns whether there is a whole one. If not, `config` must not be used. */
bool snapshot_read(const char *path, struct config *config);
