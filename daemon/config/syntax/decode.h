/* From a file as an editor saved it to plain UTF-8. */
#pragma once

#include "daemon/config/diagnostics.h"

/* Returns text with '\n' line ends, which the caller frees, or NULL. */
char *config_decode(const char *bytes, size_t size, struct diagnostics *diagnostics);
