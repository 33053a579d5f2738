#pragma once

/* Runs simond --setup: finds the wiring, and saves a config at `path`. Returns the exit status. */
int setup_run(const char *path);
