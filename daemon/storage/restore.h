/* simond's side of a restore; see backup.h. These return -1 with errno set. */
#pragma once

#include <jansson.h>

/*
 * If a backup waits in the folder, makes its totals those of the file `name`, which holds `old`,
 * and adds its days to the history. Returns 1 if it did, and then wants restore_end().
 */
int restore_begin(int folder, const json_t *old, const char *name);
int restore_end(int folder);
