/* The HTTP server: it limits connections and requests, and lets in those that may ask. */
#pragma once

#include "tools/web/access.h"
#include "tools/web/console.h"

#define MAX_CONNECTIONS 200

struct peer;

struct http {
	struct console *console;
	struct MHD_Daemon *daemon;
	int fd; /* readable when http_serve() has work */
	struct peer *peer[MAX_CONNECTIONS];
	int count;
	struct guesses guesses;
};

/* Logs where it listens, or why it cannot. */
bool http_open(struct http *http, struct console *console);
/* Returns when it must be called again at the latest. */
usec_t http_serve(struct http *http);
void http_close(struct http *http);
