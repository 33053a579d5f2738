/* The control socket: lines in, JSON out. It never waits for a client. */
#pragma once

#include <jansson.h>

#include "protocol/message.h"
#include "protocol/request.h"

#define PUBLIC_PLACES 16
/* These are only for clients that have bound their own socket, as the cabinet's programs do. */
#define RESERVED_PLACES 8
#define MAX_CLIENTS (PUBLIC_PLACES + RESERVED_PLACES)

enum interest {
	INTEREST_REPLIES,
	INTEREST_EVENTS,
	INTEREST_FRAMES,
};

struct connection {
	int fd;	  /* -1 for a free place */
	int file; /* the last descriptor that it has sent, or -1 */
	enum interest interest;
	uint32_t held; /* the pads that it has pressed */
	bool deaf;     /* it gets no more replies, but its requests are still carried out */
	bool cut_off;  /* the server hung up, so its last line may not be whole */
	size_t length;
	char line[REQUEST_LIMIT + 1];
};

struct server {
	const char *path;
	int listener;
	int epoll;	    /* ready whenever server_next() has something to do */
	uint32_t abandoned; /* pads held by clients that have left; the owner clears it */
	struct connection client[MAX_CLIENTS];
};

/* `path` must outlive the server. Logs the cause of a failure. */
bool server_open(struct server *server, const char *path);
void server_close(struct server *server);

/*
 * Serves one client once, in turn, so that a flood of requests cannot hold up the loop. Returns the
 * client if it has sent a valid request, which needs one reply, and otherwise NULL.
 */
struct connection *server_next(struct server *server, struct request *request);
bool server_has(const struct server *server, enum interest interest);
bool server_has_work(const struct server *server);

/* These take over the reference to `message`. A client that cannot take all of it is dropped. */
void server_send(struct connection *client, json_t *message);
void server_broadcast(struct server *server, enum interest interest, json_t *message);
