/* A lasting connection to simond, for both events and requests. It reconnects by itself. */
#pragma once

#include "tools/client/client.h"

/* Fill in the first four, set `client.fd` to -1, and zero the rest. */
struct link {
	const char *path;
	const char *subscription; /* "watch" or "frames" */
	/* Is called with each event, and with NULL when simond is lost. It must not use the link.
	 */
	void (*heard)(void *context, const json_t *event);
	void *context;

	struct client client;
	bool up;
	bool absent; /* at the last try, no simond was listening */
	usec_t retry_at;
};

/* Call it when `client.fd` is readable, and at link_deadline(). */
void link_serve(struct link *link);
usec_t link_deadline(const struct link *link);

/* These return a reply, which the caller owns. With no cabinet, its error is "unavailable". */
json_t *link_ask(struct link *link, const char *request);
/* Checks a command that came from the network, and sends it. */
json_t *link_command(struct link *link, const char *text, size_t length);
json_t *link_refusal(const char *error, const char *message);
