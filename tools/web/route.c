#include <string.h>

#include "daemon/control/request.h"
#include "tools/web/route.h"

#define LINK "/link/"

/* Returns the command of the link that ends in `name`, or NULL if there is no such link. */
static const char *link_command(const char *name)
{
	const struct command *command = command_find(name);

	if (command && command->flags & COMMAND_LINK)
		return command->name;
	return strcmp(name, "solved") == 0 ? "solved" : NULL;
}

static struct route find_link(const char *secret)
{
	const char *slash = strrchr(secret, '/');
	struct route route = { TARGET_LINK, .secret = secret };

	if (slash) {
		route.secret_length = (size_t)(slash - secret);
		route.command = link_command(slash + 1);
	}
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
