/* The terminal cabinet: frames in, keys and clicks out. */
#pragma once

#include "tools/client/client.h"

/*
 * With a `socket`, it reconnects there when the daemon goes. With NULL the cabinet is its own, and
 * losing focus interrupts the game. Returns an exit status.
 */
int panel_run(struct client *client, const char *socket);
