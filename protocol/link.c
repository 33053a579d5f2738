#include <ctype.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "protocol/link.h"
#include "protocol/request.h"

#define RETRY MS(500)
/* simond answers within a millisecond, or has hung. The wait outlasts a command's deadline. */
#define TIMEOUT_MS (COMMAND_TIMEOUT / MS(1) + 500)

json_t *link_refusal(const char *error, const char *message)
{
	return json_pack("{sb ss ss}", "ok", false, "error", error, "message", message);
}

json_t *refusal_of(const char *error, const char *format, ...)
{
	char message[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	return link_refusal(error, text_sanitize(message));
}

static void lose(struct link *link)
{
	client_close(&link->client);
	link->retry_at = clock_now() + RETRY;
	if (link->up)
		link->heard(link->context, NULL);
	link->up = link->has_reported = false;
}

/* Returns the next message if it is a reply, and otherwise NULL. */
static json_t *take(struct link *link)
{
	json_t *message = client_read(&link->client, TIMEOUT_MS);

	if (!message)
		lose(link);
	if (!json_object_get(message, "event"))
		return message;
	link->heard(link->context, message);
	link->up = true;
	json_decref(message);
	return NULL;
}

void link_serve(struct link *link)
{
	struct client *client = &link->client;

	if (client->fd < 0 && clock_now() >= link->retry_at) {
		link->retry_at = clock_now() + RETRY;
		link->absent = !client_open(client, link->path, true) && client_found_no_daemon();
		client_send(client, "%s", link->subscription);
	}
	while (client->fd >= 0 &&
	       (client_pending(client) || poll(&(struct pollfd){ client->fd, POLLIN }, 1, 0) > 0))
		json_decref(take(link));
}

usec_t link_deadline(const struct link *link)
{
	if (link->client.fd < 0)
		return link->retry_at;
	return client_pending(&link->client) ? 0 : NEVER;
}

static json_t *ask_by(struct link *link, const char *request, usec_t deadline)
{
	json_t *reply = NULL;

	if (!link->up)
		return link_refusal("unavailable",
				    link->absent ? "the cabinet is not running"
						 : "the cabinet does not answer; try again");
	client_send_by(&link->client, request, deadline);
	while (link->up && !reply)
		reply = take(link);
	if (reply)
		return reply;
	return link_refusal("unavailable", "the cabinet stopped answering. Unless it has carried "
					   "this out already, it never will; see its status");
}

json_t *link_ask(struct link *link, const char *request)
{
	return ask_by(link, request, clock_now() + COMMAND_TIMEOUT);
}

void link_report(struct link *link, const char *command, const char *problem)
{
	char line[REQUEST_LIMIT + 1];

	if (!link->up || (link->has_reported && strcmp(problem, link->problem) == 0))
		return;
	snprintf(link->problem, sizeof(link->problem), "%s", problem);
	snprintf(line, sizeof(line), "%s %s", command, link->problem);
	link->has_reported = true;
	json_decref(link_ask(link, text_sanitize(line)));
}

void link_report_last(struct link *link, const char *command, const char *problem)
{
	/* simond carries out a whole line even if its client has gone. */
	if (link->client.fd >= 0 || (*problem && client_open(&link->client, link->path, true)))
		client_send(&link->client, "%s %s", command, problem);
	client_close(&link->client);
}

json_t *link_command(struct link *link, const char *text, size_t length, usec_t arrived_at)
{
	char line[REQUEST_LIMIT + 1];
	struct request request;

	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	if (!request_parse(&request, text, length))
		return link_refusal("usage", text_sanitize(request.problem));
	if (request.command->verb == VERB_WATCH || request.command->verb == VERB_FRAMES)
		return link_refusal("usage",
				    "that is a stream, not a command; subscribe to the events");
	if (request.command->flags & COMMAND_INTERNAL)
		return link_refusal("usage", "only the cabinet's own programs may send that");
	/* This connection never leaves, so a pad that it pressed would stay down. */
	snprintf(line, sizeof(line), "%s %.200s",
		 request.command->verb == VERB_PRESS ? "tap" : request.command->name,
		 request.argument);
	return ask_by(link, line, MIN(request.deadline, arrived_at + COMMAND_TIMEOUT));
}
