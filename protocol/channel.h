/* A lasting connection to simond, for both events and requests. It reconnects by itself. */
#pragma once

#include "protocol/client.h"

/* A command from the network is carried out within this time of its arrival, or never. */
#define COMMAND_TIMEOUT SECONDS(2)
#define CHANNEL_PROBLEM_SIZE 220

/* Takes each event, and NULL when simond is lost. It must not use the channel. */
typedef void channel_listener(void *context, const json_t *event);

struct channel {
	const char *path;
	const char *subscription; /* "watch" or "frames" */
	channel_listener *heard;
	void *context;

	struct client client;
	bool up;
	bool absent; /* at the last try, no simond was listening */
	usec_t retry_at;
	bool has_reported;
	char problem[CHANNEL_PROBLEM_SIZE]; /* as last reported */
};

/* Returns a channel that will connect at its first channel_serve(). */
struct channel channel_create(const char *path, const char *subscription, channel_listener *heard,
			      void *context);
/* Call this when `client.fd` is readable, and at channel_deadline(). */
void channel_serve(struct channel *channel);
usec_t channel_deadline(const struct channel *channel);

/* These return a reply, which the caller owns. With no cabinet, its error is "unavailable". */
json_t *channel_ask(struct channel *channel, const char *request);
/* Checks a command that came from the network, and sends it. */
json_t *channel_command(struct channel *channel, const char *text, size_t length,
			usec_t arrived_at);

/* Keeps simond informed of this program's `problem`, which is "" if there is none. */
void channel_report(struct channel *channel, const char *command, const char *problem);
/* Reports once more before the program ends, even if the channel was never up, and closes the
 * channel. */
void channel_report_last(struct channel *channel, const char *command, const char *problem);
