/* A player that knows only what the lamps have shown it, and what it has pressed itself. */
#pragma once

#include "tools/client/client.h"

/* Returns an exit status. */
int demo_run(struct client *client);
