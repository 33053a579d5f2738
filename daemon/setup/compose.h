/* Builds and saves the config file for simond --setup. */
#pragma once

#include "config/schema/key.h"

typedef void change_handler(void *context, const struct key *key, int number, const char *value);

/* Hands over each setting that differs in `found`. With `every_pad`, also each pad's pins. */
void compose_changes(const struct config *old, const struct config *found, bool every_pad,
		     change_handler *handler, void *context);
/*
 * Returns the text of the file at `path`, which holds `old`, with the settings that differ in
 * `found` changed. It begins a new text if there is no such text file. The caller frees it.
 */
char *compose_config(const char *path, const struct config *old, const struct config *found);
/*
 * Writes `text` to `path`, with mode 640 and the group simon. Any old file is first copied to a new
 * name, which is returned in `backup` (empty if there was no file). Returns -1 with errno set on
 * failure.
 */
int compose_save(const char *path, const char *text, char backup[PATH_MAX]);
