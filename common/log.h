#pragma once

#include <syslog.h>

/* Writes one sanitized line to stderr. Under systemd, the line starts with its syslog `level`. */
__attribute__((format(printf, 2, 3))) void log_line(int level, const char *format, ...);
