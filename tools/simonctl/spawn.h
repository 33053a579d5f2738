#pragma once

#include <sys/types.h>

/*
 * Starts the program of that name which lies beside this one, or else is in PATH. It ends with this
 * one. `log` becomes its standard error, and is closed here.
 */
pid_t spawn(char **arguments, int log);
