/* A cabinet with no simon.ini waits for its set-up, behind the password in simon-setup.txt. */
#pragma once

#include "config/diagnostics.h"

#define SETUP_FILE "simon-setup.txt"

/*
 * Returns the text that stands in for the missing config at `path`. It opens the hotspot and the
 * console with the password of the SETUP_FILE beside it. The caller frees it.
 *
 * Returns NULL if there is a config, if there is no SETUP_FILE, or if its password cannot be used.
 * Only the last of these is an error in `diagnostics`.
 */
char *first_start_text(const char *path, struct diagnostics *diagnostics);
/* Like file_read(), but returns the text that stands in for a missing config. */
char *first_start_read(const char *path, size_t *size);
