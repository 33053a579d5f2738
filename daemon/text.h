/* What keeps other people's text harmless in logs, terminals and JSON. */
#pragma once

#include "core/base.h"

/* Replaces, in place, control characters and whatever is not UTF-8 with '?'. Returns `text`. */
char *text_sanitize(char *text);
/* How many bytes the printable UTF-8 character at `text` takes, or 0 if it is not one. */
int text_character(const char *text);
