#include <ctype.h>
#include <poll.h>
#include <stdio.h>

#include "board/runtime/clock.h"
#include "daemon/control/request.h"
#include "daemon/text.h"
#include "tools/client/link.h"

#define RETRY MS(500)
/* simond answers within a millisecond, or has hung. */
#define TIMEOUT_MS 2000

json_t *link_refusal(const char *error, const char *message)
{
	return json_pack("{sb ss ss}", "ok", false, "error", error, "message", message);
}

static void lose(struct link *link)
{
	client_close(&link->client);
	link->retry_at = clock_now() + RETRY;
	if (link->up)
		link->heard(link->context, NULL);
	link->up = false;
}

/* Returns the next message if it is a reply, and otherwise NULL. */
static json_t *take(struct link *link)
{
	json_t *message = client_read(&link->client, TIMEOUT_MS);

	if (!message)
		lose(link);
	if (!json_object_get(message, "event"))
		return message;
	link->up = true;
	link->heard(link->context, message);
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

json_t *link_ask(struct link *link, const char *request)
{
	json_t *reply = NULL;

	if (!link->up)
		return link_refusal("unavailable",
				    link->absent ? "the cabinet is not running"
						 : "the cabinet does not answer; try again");
	client_send(&link->client, "%s", request);
	while (link->up && !reply)
		reply = take(link);
	if (reply)
		return reply;
	return link_refusal("unavailable",
			    "the cabinet did not answer; the request may yet be carried out");
}

json_t *link_command(struct link *link, const char *text, size_t length)
{
	char line[REQUEST_LIMIT + 1];
	struct request request;

	while (length && isspace((unsigned char)text[length - 1]))
		length--;
	if (!request_parse(&request, text, length))
		return link_refusal("usage", text_sanitize(request.problem));
	if (request.command->verb == VERB_WATCH || request.command->verb == VERB_FRAMES)
		return link_refusal("usage", "that is a stream, and no command; follow the events");
	/* This connection never leaves, so a pad that it pressed would stay down. */
	if (request.command->verb == VERB_PRESS)
		snprintf(line, sizeof(line), "tap %d", request.value + 1);
	else
		snprintf(line, sizeof(line), "%.*s", (int)length, text);
	return link_ask(link, line);
}
