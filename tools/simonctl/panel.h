/* The terminal cabinet: frames in, keys and clicks out. */
#pragma once

#include "tools/client/client.h"

/* A panel that `owns` the cabinet interrupts its game on losing focus. Returns an exit status. */
int panel_run(struct client *client, bool owns);
