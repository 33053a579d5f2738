/* A config that the daemon stores: what --check prints, between a fixed first and last line. */
#pragma once

#include "common/file.h"
#include "config/config.h"

/* Writes the file as file_update() does, and returns the same. */
int snapshot_write(int folder, const char *name, const struct config *config);
/* Returns whether the file is whole and valid. If not, `config` must not be used. */
bool snapshot_read(const char *path, struct config *config);
