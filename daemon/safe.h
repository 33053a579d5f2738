/* A Pi keeps driving its outputs after the daemon dies. simond --safe makes them inactive. */
#pragma once

#include "config/config.h"

/*
 * Saves `config` in a file beside the socket, for safe_run(). Call it before requesting any line. A
 * NULL config removes the file.
 */
void safe_note(const char *socket, const struct config *config);
/* Runs simond --safe: makes every output of the saved config inactive. */
void safe_run(const char *socket);
