/* What a request's method and path ask for. */
#pragma once

#include "core/base.h"

enum target {
	TARGET_NONE,
	TARGET_WRONG_METHOD,
	TARGET_PAGE,
	TARGET_STATUS,
	TARGET_STATS,
	TARGET_DAYS,
	TARGET_EVENTS,
	TARGET_COMMAND,
	TARGET_LINK,
};

struct route {
	enum target target;
	int file;	     /* of the page */
	const char *command; /* of a link; NULL if there is no such link */
	const char *secret;  /* of a link, within the path */
	size_t secret_length;
};

struct route route_find(const char *method, const char *path);
