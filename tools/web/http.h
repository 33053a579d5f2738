/* The HTTP server: it listens, and limits the connections. */
#pragma once

#include "tools/web/access.h"
#include "tools/web/console.h"

#define MAX_CONNECTIONS 200

struct peer;

/* A server that is closed has an `fd` of -1. */
struct http {
	struct console *console;
	bool is_hotspot; /* it serves only the phones on the hotspot */
	struct MHD_Daemon *daemon;
	struct address address; /* as it was given to http_open() */
	int fd;			/* readable when http_serve() has work */
	struct peer *peer[MAX_CONNECTIONS];
	int count;
	struct guesses guesses;
};

/* Starts the server and logs its address. On failure, logs the cause and returns false. */
bool http_open(struct http *http, const struct address *address);
/* Handles the connections that are ready. Returns the deadline for the next call. */
usec_t http_serve(struct http *http);
void http_close(struct http *http);
