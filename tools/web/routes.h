/* The table of everything that the server answers, and of who may ask for it. */
#pragma once

#include "tools/web/job.h"

enum access {
	ACCESS_ANYONE,
	ACCESS_SHOW,	/* needs [web] show, and no secret */
	ACCESS_WATCH,	/* needs the secret if one is set */
	ACCESS_OPERATE, /* needs the secret, so it is refused if none is set */
	ACCESS_ADMIN,	/* needs admin_secret, so it is refused if none is set */
	ACCESS_LINK,	/* needs [web] links, and the secret in the path */
};

struct route {
	const char *method;
	const char *path; /* a pattern for fnmatch() */
	enum access access;
	size_t body_limit;
	struct answer (*handler)(const struct http_request *request);
	task_handler *job; /* if set, this runs in a child process, in place of `handler` */
};

/* Returns the route for a request. If there is none, it returns one that answers 404 or 405. */
const struct route *route_find(const char *method, const char *path);
/* Refuses in plain text for a link, and otherwise in JSON. */
struct answer route_refuse(const struct route *route, unsigned code, const char *message);
