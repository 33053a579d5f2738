/* Access checks: the secret, the rate limit on wrong secrets, and the origin of a request. */
#pragma once

#include <sys/socket.h>

#include "tools/shared/secret.h"

#define LINK_PREFIX "/link/"

/* Must start zeroed. Clients whose addresses hash to the same slot share one penalty. */
struct guesses {
	usec_t penalty_until[64];
	char recent[16][128]; /* the last wrong secrets */
	unsigned count;
};

/* Returns the secret in a path of the form /link/SECRET/NAME, and sets its length. */
const char *access_link_secret(const char *path, size_t *length);
/*
 * Returns the time at which to answer a client that sent a secret, or NEVER if the client has sent
 * too many wrong ones. `wrong` is the secret if it is wrong, and otherwise NULL. A correct secret
 * is delayed too, so that the delay tells a guesser nothing.
 */
usec_t access_answer_time(struct guesses *guesses, const struct sockaddr *client, const char *wrong,
			  size_t length, usec_t now);

/* Compares the Origin and Host headers. Either may be NULL. A request with no Origin passes. */
bool access_same_origin(const char *origin, const char *host);
/*
 * Returns true if the Host header is missing, an IP address or a local name. No site on the
 * internet can own such a name, so this check stops DNS rebinding.
 */
bool access_local_host(const char *host);
/* Returns whether a client's address is in the hotspot's network. */
bool access_on_hotspot(const struct sockaddr *client);
