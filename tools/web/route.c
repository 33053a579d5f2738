#include <string.h>

#include "tools/web/route.h"

#define LINK "/link/"

static struct route find_link(const char *secret)
{
	static const char *const words[] = { "solve", "reset", "enable", "disable",
					     "hint",  "start", "solved" };
	const char *slash = strrchr(secret, '/');
	struct route route = { TARGET_LINK, .secret = secret };

	route.secret_length = slash ? (size_t)(slash - secret) : 0;
	for (int i = 0; slash && i < LENGTH(words); i++)
		route.command = strcmp(slash + 1, words[i]) == 0 ? words[i] : route.command;
	return route;
}

struct route route_find(const char *method, const char *path)
{
	static const struct {
		const char *path;
		struct route route;
	} routes[] = {
		{ "/", { TARGET_PAGE, 0 } },	       { "/console.css", { TARGET_PAGE, 1 } },
		{ "/console.js", { TARGET_PAGE, 2 } }, { "/api/status", { TARGET_STATUS } },
		{ "/api/stats", { TARGET_STATS } },    { "/api/days.csv", { TARGET_DAYS } },
		{ "/api/events", { TARGET_EVENTS } },  { "/api/command", { TARGET_COMMAND } },
	};
	struct route route = { TARGET_NONE };

	if (strncmp(path, LINK, strlen(LINK)) == 0)
		route = find_link(path + strlen(LINK));
	for (int i = 0; i < LENGTH(routes); i++)
		route = strcmp(path, routes[i].path) == 0 ? routes[i].route : route;
	if (route.target != TARGET_NONE &&
	    strcmp(method, route.target == TARGET_COMMAND ? "POST" : "GET") != 0)
		route.target = TARGET_WRONG_METHOD;
	return route;
}
