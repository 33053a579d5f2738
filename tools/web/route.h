/* Maps the method and path of a request to a route. */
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
	int file;	     /* for TARGET_PAGE: the index of the file */
	const char *command; /* for TARGET_LINK; NULL if there is no such link */
	const char *secret;  /* for TARGET_LINK; `secret_length` bytes of the path */
	size_t secret_length;
};

struct route route_find(const char *method, const char *path);
