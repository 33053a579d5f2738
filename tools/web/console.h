/* The cabinet as HTTP shows it: the answer to each request that has been let in. */
#pragma once

#include "daemon/config/network.h"
#include "tools/client/link.h"
#include "tools/web/route.h"
#include "tools/web/streams.h"

struct console {
	const struct web_settings *settings;
	struct link link;
	struct streams streams;
	json_t *frame; /* the last */
	usec_t heartbeat_at;
};

struct answer {
	unsigned code;
	const char *type;
	struct MHD_Response *response;
};

/* As a link's `heard`. */
void console_hear(struct console *console, const json_t *event);
/* Returns when it must be called again. */
usec_t console_serve(struct console *console);
void console_destroy(struct console *console);

struct answer console_answer(struct console *console, struct MHD_Connection *connection,
			     const struct route *route, const char *body, size_t length,
			     usec_t arrived_at);
/* As plain text for a link, and otherwise as the socket would refuse. */
struct answer console_refuse(const struct route *route, unsigned code, const char *message);
