/* A Pi keeps driving the outputs of a daemon that has died. This is how they are let go. */
#pragma once

#include "daemon/config/config.h"

/* Notes beside the socket which lines are about to be requested. With NULL, that none is. */
void safe_note(const char *socket, const struct config *config);
/* simond --safe: makes every output in that note inactive. */
void safe_run(const char *socket);
