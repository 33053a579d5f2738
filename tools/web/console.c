#include <string.h>

#include "board/runtime/clock.h"
#include "daemon/control/request.h"
#include "tools/web/console.h"

#define HEARTBEAT SECONDS(5)

/* Removes the secret figures from a status if the console has no secret: players can watch it. */
static json_t *censor(const struct console *console, json_t *status)
{
	json_t *secrets = json_object_get(status, "secret_figures"), *shown, *name;
	size_t i;

	if (web_has_secret(console->settings) || !json_array_size(secrets))
		return status;
	json_array_foreach(secrets, i, name)
		json_object_del(status, json_string_value(name));
	/* The lists are replaced, not edited, because `status` may be a shallow copy. */
	shown = json_array();
	json_array_foreach(json_object_get(status, "figures"), i, name) {
		if (json_object_get(status, json_string_value(name)))
			json_array_append(shown, name);
	}
	json_object_set_new(status, "figures", shown);
	json_object_set_new(status, "secret_figures", json_array());
	return status;
}

void console_hear(struct console *console, const json_t *event)
{
	json_t *copy = censor(console, json_copy((json_t *)event));

	json_object_del(copy, "ok");
	if (event)
		streams_send(&console->streams, copy);
	else
		streams_end(&console->streams);
	if (!event || text_is(event, "event", "frame")) {
		json_decref(console->frame);
		console->frame = json_incref(copy);
	} else {
		/* Some events, such as a warning, come with no frame. */
		json_object_update_existing(console->frame, copy);
	}
	json_decref(copy);
}

usec_t console_serve(struct console *console)
{
	link_serve(&console->link);
	if (!console->streams.count)
		return link_deadline(&console->link);
	if (clock_now() >= console->heartbeat_at) {
		/* A daemon that has hung sends nothing either, so it is asked. */
		json_decref(link_ask(&console->link, "status"));
		streams_send(&console->streams, NULL);
		console->heartbeat_at = clock_now() + HEARTBEAT;
	}
	if (console->streams.resumed)
		return 0;
	return MIN(console->heartbeat_at, link_deadline(&console->link));
}

void console_destroy(struct console *console)
{
	json_decref(console->frame);
}

static struct answer ask(const struct http_request *request, const char *command)
{
	return answer_reply(censor(request->console, link_ask(&request->console->link, command)));
}

struct answer console_status(const struct http_request *request)
{
	return ask(request, "status");
}

struct answer console_stats(const struct http_request *request)
{
	return ask(request, "stats");
}

struct answer console_recent(const struct http_request *request)
{
	return ask(request, "recent");
}

struct answer console_events(const struct http_request *request)
{
	struct console *console = request->console;
	json_t *first = json_copy(console->frame);
	struct answer answer = { MHD_HTTP_OK, "text/event-stream" };

	if (!first)
		return ask(request, "status");
	json_object_set_new(first, "event", json_string("status"));
	json_object_set_new(first, "read_only", json_boolean(!web_has_secret(console->settings)));
	json_object_set_new(first, "admin", json_boolean(request->role == ROLE_ADMIN));
	json_object_set_new(first, "has_admin", json_boolean(*console->settings->admin_secret));
	json_object_set_new(first, "links",
			    json_boolean(*console->settings->secret && console->settings->links));
	answer.response = streams_open(&console->streams, request->connection, first,
				       query_argument(request, "frames"));
	json_decref(first);
	return answer.response ? answer
			       : answer_refusal(MHD_HTTP_SERVICE_UNAVAILABLE,
						"too many are watching; close one, and try again");
}

struct answer console_command(const struct http_request *request)
{
	return answer_reply(link_command(&request->console->link, request->body, request->length,
					 request->arrived_at));
}

/* Answers a link with `text`, or with the reason if `reply` is a refusal. Takes over `reply`. */
static struct answer answer_link(json_t *reply, const char *text)
{
	struct answer answer = answer_text(answer_code(reply), "text/plain" UTF8,
					   flag_of(reply, "ok") ? text : text_of(reply, "message"));

	json_decref(reply);
	return answer;
}

static struct answer solved(struct link *link)
{
	json_t *reply = link_ask(link, "status");

	if (json_is_null(json_object_get(reply, "won"))) {
		json_decref(reply);
		reply = link_refusal(
			"unavailable",
			"not known, since the cabinet has not read its records; try again");
	}
	return answer_link(reply, flag_of(reply, "won") ? "yes" : "no");
}

struct answer console_link(const struct http_request *request)
{
	const char *name = strrchr(request->path, '/') + 1;
	const struct command *command = command_find(name);
	struct link *link = &request->console->link;

	if (strcmp(name, "solved") == 0)
		return solved(link);
	if (command && command->flags & COMMAND_LINK)
		return answer_link(link_command(link, name, strlen(name), request->arrived_at),
				   "ok");
	return answer_text(MHD_HTTP_NOT_FOUND, "text/plain" UTF8,
			   "end the link in solve, reset, enable, disable, hint, skip, start or "
			   "solved");
}
