#include <stdlib.h>
#include <string.h>

#include "board/runtime/clock.h"
#include "tools/web/console.h"
#include "tools/web/download.h"

#define HEARTBEAT SECONDS(5)
#define UTF8 "; charset=utf-8"

/* The build makes these from page/. */
extern const char page_index_html[], page_console_css[], page_console_js[];

static struct answer text_answer(unsigned code, const char *type, const char *text)
{
	return (struct answer){ code, type,
				MHD_create_response_from_buffer(strlen(text), (char *)text,
								MHD_RESPMEM_MUST_COPY) };
}

static unsigned code_of(const json_t *reply)
{
	if (flag_of(reply, "ok"))
		return MHD_HTTP_OK;
	if (text_is(reply, "error", "usage"))
		return MHD_HTTP_BAD_REQUEST;
	return text_is(reply, "error", "ignored") ? MHD_HTTP_CONFLICT
						  : MHD_HTTP_SERVICE_UNAVAILABLE;
}

/* Takes over `reply`. */
static struct answer json_answer(unsigned code, json_t *reply)
{
	char *text = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(6));
	struct answer answer = text_answer(code, "application/json", text ? text : "");

	free(text);
	json_decref(reply);
	return answer;
}

struct answer console_refuse(const struct route *route, unsigned code, const char *message)
{
	const char *error = code == MHD_HTTP_SERVICE_UNAVAILABLE ? "unavailable" : "refused";

	if (route->target == TARGET_LINK)
		return text_answer(code, "text/plain" UTF8, message);
	return json_answer(code, link_refusal(error, message));
}

/* Removes the secret figures from a status if the console has no secret: players can watch it. */
static json_t *censor(const struct console *console, json_t *status)
{
	json_t *secrets = json_object_get(status, "secret_figures"), *shown, *name;
	size_t i;

	if (*console->settings->secret || !json_array_size(secrets))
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

static struct answer pass_on(const struct console *console, json_t *reply)
{
	return json_answer(code_of(reply), censor(console, reply));
}

static struct answer days(struct console *console, const struct route *route)
{
	char problem[PROBLEM_SIZE];
	json_t *reply = link_ask(&console->link, "records");
	struct day_reader *history = days_open(reply, problem);

	json_decref(reply);
	if (!history)
		return console_refuse(route, MHD_HTTP_SERVICE_UNAVAILABLE, problem);
	return (struct answer){ MHD_HTTP_OK, "text/csv" UTF8, download_days(history) };
}

static struct answer events(struct console *console, struct MHD_Connection *connection,
			    const struct route *route)
{
	bool frames = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "frames");
	json_t *first = json_copy(console->frame);
	struct answer answer = { MHD_HTTP_OK, "text/event-stream" };

	if (!first)
		return pass_on(console, link_ask(&console->link, "status"));
	json_object_set_new(first, "event", json_string("status"));
	json_object_set_new(first, "read_only", json_boolean(!*console->settings->secret));
	answer.response = streams_open(&console->streams, connection, first, frames);
	json_decref(first);
	return answer.response ? answer
			       : console_refuse(route, MHD_HTTP_SERVICE_UNAVAILABLE,
						"too many are watching; close one, and try again");
}

static struct answer follow_link(struct console *console, const struct route *route,
				 usec_t arrived_at)
{
	bool asks = strcmp(route->command, "solved") == 0;
	json_t *reply = asks ? link_ask(&console->link, "status")
			     : link_command(&console->link, route->command, strlen(route->command),
					    arrived_at);
	const char *text = flag_of(reply, "won") ? "yes" : "no";
	struct answer answer;

	if (asks && json_is_null(json_object_get(reply, "won"))) {
		json_decref(reply);
		reply = link_refusal(
			"unavailable",
			"not known, since the cabinet has not read its records; try again");
	}
	text = !flag_of(reply, "ok") ? text_of(reply, "message") : asks ? text : "ok";
	answer = text_answer(code_of(reply), "text/plain" UTF8, text);
	json_decref(reply);
	return answer;
}

struct answer console_answer(struct console *console, struct MHD_Connection *connection,
			     const struct route *route, const char *body, size_t length,
			     usec_t arrived_at)
{
	static const char *const files[][2] = { { "text/html" UTF8, page_index_html },
						{ "text/css" UTF8, page_console_css },
						{ "text/javascript" UTF8, page_console_js } };

	switch (route->target) {
	case TARGET_PAGE:
		return text_answer(MHD_HTTP_OK, files[route->file][0], files[route->file][1]);
	case TARGET_STATUS:
		return pass_on(console, link_ask(&console->link, "status"));
	case TARGET_STATS:
		return pass_on(console, link_ask(&console->link, "stats"));
	case TARGET_DAYS:
		return days(console, route);
	case TARGET_EVENTS:
		return events(console, connection, route);
	case TARGET_COMMAND:
		return pass_on(console, link_command(&console->link, body, length, arrived_at));
	case TARGET_LINK:
		if (route->command)
			return follow_link(console, route, arrived_at);
		return console_refuse(route, MHD_HTTP_NOT_FOUND,
				      "end the link in solve, reset, enable, disable, hint, skip, "
				      "start or solved");
	case TARGET_WRONG_METHOD:
		return console_refuse(route, MHD_HTTP_METHOD_NOT_ALLOWED,
				      "use POST for /api/command, and GET for all else");
	case TARGET_NONE:
		break;
	}
	return console_refuse(route, MHD_HTTP_NOT_FOUND, "there is nothing at that path");
}
