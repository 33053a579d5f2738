/* What a route's handler is given, and the forms of its answer. */
#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "core/base.h"

#define UTF8 "; charset=utf-8"
#define BYTES "application/octet-stream"

/* The secret that a request has. */
enum role {
	ROLE_PUBLIC,
	ROLE_OPERATOR,
	ROLE_ADMIN,
};

/* A request that has passed the check of access, and is whole. */
struct http_request {
	struct console *console;
	struct MHD_Connection *connection;
	const char *path;
	const char *body;
	size_t length;
	usec_t arrived_at;
	enum role role;
};

struct answer {
	unsigned code;
	const char *type;
	struct MHD_Response *response;
};

/* Returns an argument of the query string, or NULL. */
const char *query_argument(const struct http_request *request, const char *name);

struct answer answer_text(unsigned code, const char *type, const char *text);
/* Returns the HTTP code for a reply from the socket. */
unsigned answer_code(const json_t *reply);
/* Passes on a reply from the socket, and takes it over. */
struct answer answer_reply(json_t *reply);
/* Refuses in the form in which the socket would. */
struct answer answer_refusal(unsigned code, const char *message);

/* Returns whether the request has this header, with that word in it. */
bool header_has(const struct http_request *request, const char *name, const char *word);
/* Lets a browser keep the answer. It then asks each time whether `tag` is still the same. */
struct answer answer_with_tag(const struct http_request *request, struct answer answer,
			      const char *tag);
