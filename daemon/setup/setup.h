#pragma once

/* simond --setup: finds the wiring, and saves it as `path`. Returns the exit status. */
int setup_run(const char *path);
