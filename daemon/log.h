/* Messages to stderr, and what keeps other people's text harmless in them. */
#pragma once

#include <syslog.h>

#include "core/base.h"

/* One line. Under systemd it carries its syslog `level`. */
__attribute__((format(printf, 2, 3))) void log_line(int level, const char *format, ...);
/* Replaces, in place, control characters and whatever is not UTF-8 with '?'. Returns `text`. */
char *text_tame(char *text);
/* How many bytes the printable UTF-8 character at `text` takes, or 0 if it is not one. */
int text_character(const char *text);
