#pragma once

#include <stdbool.h>

/*
 * Runs simond --interview, the child that loan.h starts. `task` is "find", "try", or the kind of
 * cabinet whose picture is to be tried. It saves nothing: its last message lists the changes.
 */
int phone_run(const char *task, const char *path, bool is_virtual);
