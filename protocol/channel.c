#include <ctype.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "protocol/channel.h"
#include "protocol/request.h"

#define RETRY MS(500)
/* simond answers within a millisecond, or has hung. The wait outlasts a command's deadline. */
#define TIMEOUT_MS (COMMAND_TIMEOUT / MS(1) + 500)

struct channel channel_create(const char *path, const char *subscription, channel_listener *heard,
			      void *context)
{
	return (struct channel){ path, subscription, heard, context, .client.fd = -1 };
}

static void lose(struct channel *channel)
{
	client_close(&channel->client);
	channel->retry_at = clock_now() + RETRY;
	if (channel->up)
		channel->heard(channel->context, NULL);
	channel->up = channel->has_reported = false;
}

/* Returns the next message if it is a reply, and otherwise NULL. */
static json_t *take(struct channel *channel)
{
	json_t *message = client_read(&channel->client, TIMEOUT_MS);

	if (!message)
		lose(channel);
	if (!json_object_get(message, "event"))
		return message;
	channel->heard(channel->context, message);
	channel->up = true;
	json_decref(message);
	return NULL;
}

void channel_serve(struct channel *channel)
{
	struct client *client = &channel->client;

	if (client->fd < 0 && clock_now() >= channel->retry_at) {
		channel->retry_at = clock_now() + RETRY;
		channel->absent =
			!client_open(client, channel->path, true) && client_found_no_daemon();
		client_send(client, "%s", channel->subscription);
	}
	while (client->fd >= 0 &&
	       (client_pending(client) || poll(&(struct pollfd){ client->fd, POLLIN }, 1, 0) > 0))
		json_decref(take(channel));
}

usec_t channel_deadline(const struct channel *channel)
{
	if (channel->client.fd < 0)
		return channel->retry_at;
	return client_pending(&channel->client) ? 0 : NEVER;
}

static json_t *ask_by(struct channel *channel, const char *request, usec_t deadline)
{
	json_t *reply = NULL;

	if (!channel->up)
		return make_refusal("unavailable",
				    channel->absent ? "the cabinet is not running"
						    : "the cabinet does not answer; try again");
	client_send_by(&channel->client, request, deadline);
	while (channel->up && !reply)
		reply = take(channel);
	if (reply)
		return reply;
	return make_refusal("unavailable", "the cabinet stopped answering. Unless it has carried "
					   "this out already, it never will; see its status");
}

json_t *channel_ask(struct channel *channel, const char *request)
{
	return ask_by(channel, request, clock_now() + COMMAND_TIMEOUT);
}

void channel_report(struct channel *channel, const char *command, const char *problem)
{
	char line[REQUEST_LIMIT + 1];

	if (!channel->up || (channel->has_reported && strcmp(problem, channel->problem) == 0))
		return;
	snprintf(channel->problem, sizeof(channel->problem), "%s", problem);
	snprintf(line, sizeof(line), "%s %s", command, channel->problem);
	channel->has_reported = true;
	json_decref(channel_ask(channel, text_sanitize(line)));
}

void channel_report_last(struct channel *channel, const char *command, const char *problem)
{
	/* simond carries out a whole line even if its client has gone. */
	if (channel->client.fd >= 0 ||
	    (*problem && client_open(&channel->client, channel->path, true)))
		client_send(&channel->client, "%s %s", command, problem);
	client_close(&channel->client);
}

json_t *channel_command(struct channel *channel, const char *text, size_t length, usec_t arrived_at)
{
	char line[REQUEST_LIMIT + 1];
	struct request request;

	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	if (!request_parse(&request, text, length))
		return make_refusal("usage", request.problem);
	if (request.command->verb == VERB_WATCH || request.command->verb == VERB_FRAMES)
		return make_refusal("usage",
				    "that is a stream, not a command; subscribe to the events");
	if (request.command->flags & COMMAND_INTERNAL)
		return make_refusal("usage", "only the cabinet's own programs may send that");
	if (strlen(request.condition) > 120)
		return make_refusal("usage", "the condition is too long; name fewer fields");
	/* This connection never leaves, so a pad that it pressed would stay down. */
	snprintf(line, sizeof(line), "%s%.120s%s%s %.80s",
		 *request.condition ? CONDITION_PREFIX " " : "", request.condition,
		 *request.condition ? " " : "",
		 request.command->verb == VERB_PRESS ? "tap" : request.command->name,
		 request.argument);
	return ask_by(channel, line, MIN(request.deadline, arrived_at + COMMAND_TIMEOUT));
}
