/* Carries out the socket's requests. */
#pragma once

#include "daemon/dispatch.h"

/* Serves the socket once. */
void commands_serve(struct dispatcher *dispatcher);
/* Releases the pads of clients that have left. */
void commands_release_abandoned(struct dispatcher *dispatcher);
