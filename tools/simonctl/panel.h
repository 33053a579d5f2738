/* The terminal cabinet. It draws the daemon's frames, and sends keys and clicks as commands. */
#pragma once

#include "protocol/client.h"

/*
 * Runs the panel until the user quits, and returns the exit status. If the daemon stops, the panel
 * reconnects to `socket`. A NULL socket means the private daemon of simonctl play: the panel then
 * ends with that daemon, and interrupts the game when the terminal loses focus.
 */
int panel_run(struct client *client, const char *socket);
