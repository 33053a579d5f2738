#pragma once

/* Runs simon-web on loopback until Ctrl+C, and opens a browser on it. Returns the exit status. */
int browser_run(const char *folder, const char *socket);
