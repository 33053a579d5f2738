/* Converts a file, in the encoding that an editor saved it in, to UTF-8. */
#pragma once

#include "config/diagnostics.h"

/*
 * Returns the text with '\n' line ends, which the caller frees. Returns NULL after an error. Every
 * other character is kept, even a byte order mark; see characters.h.
 */
char *config_decode(const char *bytes, size_t size, struct diagnostics *diagnostics);
