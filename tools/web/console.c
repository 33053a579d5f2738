#include <inttypes.h>
#include <string.h>

#include "common/clock.h"
#include "protocol/public.h"
#include "protocol/request.h"
#include "records/fields.h"
#include "tools/web/console.h"
#include "tools/web/languages.h"

#define HEARTBEAT SECONDS(5)
#define SOLVED_LINK "solved"
#define PRESET_LINK "preset-"

/* Returns a copy of a status or an event, with only what the console's clients may see. */
static json_t *visible(const struct console *console, const json_t *status)
{
	return web_has_secret(console->settings) ? json_copy((json_t *)status)
						 : public_status(status);
}

/*
 * Returns whether a frame shows nothing new. The number of such frames depends on which pads are
 * lit, so it could tell something of a hidden answer.
 */
static bool repeats(json_t *last, const json_t *shown)
{
	json_object_set(last, "time", json_object_get(shown, "time"));
	return text_is(shown, "event", "frame") && json_equal(last, shown);
}

static void send_to_streams(struct console *console, const json_t *event)
{
	json_t *shown = visible(console, event);

	json_object_del(shown, "ok");
	if (!repeats(console->last_sent, shown))
		streams_send(&console->streams, shown);
	json_decref(console->last_sent);
	console->last_sent = shown;
}

void console_hear(struct console *console, const json_t *event)
{
	show_hear(&console->show, event);
	if (event)
		send_to_streams(console, event);
	else
		streams_end(&console->streams);
	if (!event || text_is(event, "event", "frame")) {
		json_decref(console->frame);
		console->frame = json_copy((json_t *)event);
		json_object_del(console->frame, "ok");
	} else {
		/* Some events, such as a warning, come with no frame. */
		json_object_update_existing(console->frame, (json_t *)event);
	}
}

usec_t console_serve(struct console *console)
{
	channel_serve(&console->channel);
	if (!console->streams.count && !console->show.streams.count)
		return channel_deadline(&console->channel);
	if (clock_now() >= console->heartbeat_at) {
		/* A daemon that has hung sends nothing either, so it is asked. */
		json_decref(channel_ask(&console->channel, "status"));
		streams_send(&console->streams, NULL);
		streams_send(&console->show.streams, NULL);
		/* No event says that a day has ended, or that a result has grown old. */
		show_forget(&console->show);
		console->heartbeat_at = clock_now() + HEARTBEAT;
	}
	show_send(&console->show, &console->channel, &console->settings->show, console->frame);
	if (console->streams.resumed || console->show.streams.resumed)
		return 0;
	return MIN(console->heartbeat_at, channel_deadline(&console->channel));
}

void console_destroy(struct console *console)
{
	json_decref(console->frame);
	json_decref(console->last_sent);
	json_decref(console->languages);
	interview_destroy(&console->interview);
	show_destroy(&console->show);
}

/* Passes on simond's reply to a request. `public_part` picks what needs no secret. */
static struct answer ask(const struct http_request *request, const char *command,
			 json_t *(*public_part)(const json_t *reply))
{
	json_t *reply = channel_ask(&request->console->channel, command);
	struct answer answer = answer_reply(request->role == ROLE_PUBLIC ? public_part(reply)
									 : json_incref(reply));

	json_decref(reply);
	return answer;
}

struct answer console_status(const struct http_request *request)
{
	return ask(request, "status", public_status);
}

struct answer console_stats(const struct http_request *request)
{
	return ask(request, "stats", public_stats);
}

struct answer console_top(const struct http_request *request)
{
	return ask(request, "top", public_top);
}

struct answer console_recent(const struct http_request *request)
{
	return answer_reply(channel_ask(&request->console->channel, "recent"));
}

/* Returns the last word of each link. */
static json_t *link_names(void)
{
	json_t *names = json_array();

	for (int i = 0; i < command_count; i++) {
		if (commands[i].flags & COMMAND_LINK)
			json_array_append_new(names, json_string(commands[i].name));
	}
	json_array_append_new(names, json_string(SOLVED_LINK));
	return names;
}

/* Takes over `first`. */
static struct answer open_stream(const struct http_request *request, struct streams *streams,
				 json_t *first)
{
	struct answer answer = { MHD_HTTP_OK, "text/event-stream",
				 streams_open(streams, request->connection, first,
					      query_argument(request, "frames")) };

	json_decref(first);
	return answer.response ? answer
			       : answer_refusal(MHD_HTTP_SERVICE_UNAVAILABLE,
						"too many are watching; close one, and try again");
}

struct answer console_events(const struct http_request *request)
{
	struct console *console = request->console;
	json_t *first = visible(console, console->frame);

	if (!first)
		return console_status(request);
	json_object_set_new(first, "event", json_string("status"));
	json_object_set_new(first, "read_only", json_boolean(!web_has_secret(console->settings)));
	json_object_set_new(first, "admin", json_boolean(request->role == ROLE_ADMIN));
	json_object_set_new(first, "has_admin", json_boolean(*console->settings->admin_secret));
	json_object_set_new(first, "links",
			    json_boolean(*console->settings->secret && console->settings->links));
	json_object_set_new(first, "awaits_setup", json_boolean(console->awaits_setup));
	json_object_set_new(first, "link_names", link_names());
	return open_stream(request, &console->streams, first);
}

static json_t *data_of_show(struct console *console)
{
	/* With no stream open, no heartbeat keeps the replies fresh. */
	if (!console->show.streams.count)
		show_forget(&console->show);
	return show_data(&console->show, &console->channel, &console->settings->show,
			 console->frame);
}

struct answer console_show(const struct http_request *request)
{
	return answer_reply(data_of_show(request->console));
}

struct answer console_show_events(const struct http_request *request)
{
	struct show *show = &request->console->show;
	json_t *first = data_of_show(request->console);

	if (!flag_of(first, "ok"))
		return answer_reply(first);
	if (!show->streams.count) {
		json_decref(show->last_sent);
		show->last_sent = json_incref(first);
	}
	return open_stream(request, &show->streams, first);
}

struct answer console_language(const struct http_request *request)
{
	json_t *reply =
		languages_choose(request->console->languages, query_argument(request, "wanted"));
	char tag[17];

	snprintf(tag, sizeof(tag), "%" PRIx64, hash_json(reply));
	return answer_with_tag(request, answer_reply(reply), tag);
}

struct answer console_command(const struct http_request *request)
{
	return answer_reply(channel_command(&request->console->channel, request->body,
					    request->length, request->arrived_at));
}

/* Answers a link with `text`, or with the reason if `reply` is a refusal. Takes over `reply`. */
static struct answer answer_link(json_t *reply, const char *text)
{
	struct answer answer = answer_text(answer_code(reply), "text/plain" UTF8,
					   flag_of(reply, "ok") ? text : text_of(reply, "message"));

	json_decref(reply);
	return answer;
}

static struct answer solved(struct channel *channel)
{
	json_t *reply = channel_ask(channel, "status");

	if (json_is_null(json_object_get(reply, "won"))) {
		json_decref(reply);
		reply = make_refusal(
			"unavailable",
			"not known, since the cabinet has not read its records; try again");
	}
	return answer_link(reply, flag_of(reply, "won") ? "yes" : "no");
}

static struct answer refuse_link_name(void)
{
	json_t *names = link_names(), *name;
	char text[256] = "end the link in " PRESET_LINK "NAME, or in one of these:";
	size_t i;

	json_array_foreach(names, i, name)
		snprintf(text + strlen(text), sizeof(text) - strlen(text), " %s",
			 json_string_value(name));
	json_decref(names);
	return answer_text(MHD_HTTP_NOT_FOUND, "text/plain" UTF8, text);
}

struct answer console_link(const struct http_request *request)
{
	const char *name = strrchr(request->path, '/') + 1;
	const struct command *command = command_find(name);
	struct channel *channel = &request->console->channel;
	char line[REQUEST_LIMIT];

	if (strcmp(name, SOLVED_LINK) == 0)
		return solved(channel);
	if (command && command->flags & COMMAND_LINK)
		return answer_link(
			channel_command(channel, name, strlen(name), request->arrived_at), "ok");
	if (strncmp(name, PRESET_LINK, strlen(PRESET_LINK)) != 0)
		return refuse_link_name();
	snprintf(line, sizeof(line), "preset %s", name + strlen(PRESET_LINK));
	return answer_link(channel_command(channel, line, strlen(line), request->arrived_at), "ok");
}
