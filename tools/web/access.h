/* Who may ask: the secret, the slowing of guesses, and the origin of a request. */
#pragma once

#include <sys/socket.h>

#include "core/base.h"

/* Zero it first. Clients whose addresses fall on one place share it. */
struct guesses {
	usec_t penalty_until[64];
};

bool access_secret_matches(const char *secret, const char *given, size_t length);
/*
 * When a client that has shown a secret may be answered, or NEVER if it has too many guesses
 * waiting. A right one waits too, or a quick answer would tell what a slow one hides.
 */
usec_t access_answer_time(struct guesses *guesses, const struct sockaddr *client, bool correct,
			  usec_t now);

/* From the headers of those names, which may be NULL. */
bool access_same_origin(const char *origin, const char *host);
/* No site on the internet can have that name, and so none can have pointed it here. */
bool access_local_host(const char *host);
