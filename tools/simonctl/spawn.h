#pragma once

#include <sys/types.h>

/*
 * Starts arguments[0] from this program's folder, or else from PATH, and returns its pid or -1. The
 * child gets SIGTERM when this program ends. `log` becomes the child's standard error, and is
 * closed in the parent.
 */
pid_t spawn(char **arguments, int log);
