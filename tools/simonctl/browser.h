#pragma once

/* Serves the console on loopback until it is interrupted, and opens it. Returns the exit status. */
int browser_run(const char *folder, const char *socket);
