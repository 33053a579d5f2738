/* The cabinet as HTTP shows it: the answer to each request that has been let in. */
#pragma once

#include "config/network.h"
#include "protocol/channel.h"
#include "tools/web/interview.h"
#include "tools/web/job.h"
#include "tools/web/show.h"

struct console {
	const struct web_settings *settings;
	struct task task; /* the part that is the same for every job */
	struct channel channel;
	struct streams streams;
	struct show show;
	struct interview interview;
	bool awaits_setup;
	json_t *languages; /* see languages.h */
	json_t *frame;	   /* the last one, whole, with any later changes */
	json_t *last_sent; /* to the streams */
	usec_t heartbeat_at;
};

/* The channel calls this with each event. */
void console_hear(struct console *console, const json_t *event);
/* Returns when it must be called again. */
usec_t console_serve(struct console *console);
void console_destroy(struct console *console);

/* These are handlers in the table of routes. */
struct answer console_status(const struct http_request *request);
struct answer console_stats(const struct http_request *request);
struct answer console_top(const struct http_request *request);
struct answer console_recent(const struct http_request *request);
struct answer console_events(const struct http_request *request);
struct answer console_show(const struct http_request *request);
struct answer console_show_events(const struct http_request *request);
struct answer console_language(const struct http_request *request);
struct answer console_command(const struct http_request *request);
struct answer console_link(const struct http_request *request);
