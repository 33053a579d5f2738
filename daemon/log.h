#pragma once

#include <syslog.h>

/* One line to stderr, sanitized. Under systemd it carries its syslog `level`. */
__attribute__((format(printf, 2, 3))) void log_line(int level, const char *format, ...);
