/* An automatic player. It learns the series only from the lamps and from its own presses. */
#pragma once

#include "protocol/client.h"

/* Plays one game, for at most five rounds, and prints its moves. Returns the exit status. */
int demo_run(struct client *client);
