/* Makes untrusted text safe for logs, terminals and JSON. */
#pragma once

#include "core/base.h"

/* Replaces control characters and invalid UTF-8 with '?', in place. Returns `text`. */
char *text_sanitize(char *text);
/* Returns the number of characters in UTF-8 text. */
size_t text_length(const char *text);
/* Returns the length in bytes of the printable UTF-8 character at `text`, or 0 if there is none. */
int text_character(const char *text);
