/* One HTTP connection. It reads each request that is admitted, and sends the answer. */
#pragma once

#include "tools/web/routes.h"

/* The time allowed for a whole request to arrive, and for an answer to make any progress. */
#define TIMEOUT_SECONDS 10

enum peer_state {
	PEER_WAITING,	 /* for a request's headers */
	PEER_DELAYED,	 /* suspended, as the penalty for wrong secrets, or until a job is free */
	PEER_RESUMED,	 /* that delay is over */
	PEER_RECEIVING,	 /* the body */
	PEER_DISCARDING, /* a body that is too large */
	PEER_WORKING,	 /* suspended, while its job runs */
	PEER_WORKED,	 /* that job has ended */
	PEER_ANSWERING,
};

struct peer {
	struct MHD_Connection *connection;
	enum peer_state state;
	usec_t deadline; /* when the request times out, or when its delay is over */
	const struct route *route;
	usec_t delay; /* the penalty for wrong secrets, which does not make a command late */
	int waits;    /* for a free job */
	size_t length;
	char *body;
	struct job *job; /* holds the body instead, for a route that has a job */
};

static inline const char *peer_header(const struct peer *peer, const char *name)
{
	return MHD_lookup_connection_value(peer->connection, MHD_HEADER_KIND, name);
}

struct peer *peer_create(struct MHD_Connection *connection);
void peer_destroy(struct peer *peer);
/*
 * Resumes a delayed request, or closes a connection whose request is late. libmicrohttpd's own
 * timeout restarts with each byte, so it would never close a client that sends very slowly.
 */
void peer_expire(struct peer *peer);
/*
 * Ends an upload whose client has gone. libmicrohttpd misses the end of a connection if that comes
 * together with some data, and the upload would then keep its job until it timed out.
 */
void peer_check_client(struct peer *peer);
/* Moves a request on if its deadline has come, or if its job has ended. */
void peer_tend(struct peer *peer, usec_t now);

/*
 * libmicrohttpd calls this for the headers, for each chunk of the body, and then for the answer.
 * `context` is the struct http.
 */
enum MHD_Result peer_on_request(void *context, struct MHD_Connection *connection, const char *path,
				const char *method, const char *version, const char *chunk,
				size_t *size, void **state);
void peer_on_completed(void *context, struct MHD_Connection *connection, void **state,
		       enum MHD_RequestTerminationCode reason);
