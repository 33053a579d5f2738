#include <fnmatch.h>
#include <string.h>

#include "daemon/control/request.h"
#include "tools/web/access.h"
#include "tools/web/console.h"
#include "tools/web/page-files.h"
#include "tools/web/report.h"
#include "tools/web/routes.h"

static struct answer page(const struct http_request *request)
{
	const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;

	for (const struct page_file *file = page_files; file->path; file++) {
		if (strcmp(path, file->path) == 0)
			return answer_text(MHD_HTTP_OK, file->type, file->text);
	}
	return answer_refusal(MHD_HTTP_NOT_FOUND, "there is nothing at that path");
}

static struct answer wrong_method(const struct http_request *request)
{
	return answer_refusal(MHD_HTTP_METHOD_NOT_ALLOWED,
			      "use POST for /api/command, and GET for all else");
}

/* The first row whose path matches decides which path is meant. */
static const struct route routes[] = {
	{ "GET", "/api/status", ACCESS_WATCH, 0, console_status },
	{ "GET", "/api/stats", ACCESS_WATCH, 0, console_stats },
	{ "GET", "/api/events", ACCESS_WATCH, 0, console_events },
	{ "GET", "/api/report", ACCESS_WATCH, 0, report_sums },
	{ "GET", "/api/days.csv", ACCESS_WATCH, 0, report_days },
	{ "GET", "/api/periods", ACCESS_OPERATE, 0, report_periods },
	{ "GET", "/api/periods.csv", ACCESS_OPERATE, 0, report_periods_csv },
	{ "GET", "/api/recent", ACCESS_OPERATE, 0, console_recent },
	{ "POST", "/api/command", ACCESS_OPERATE, REQUEST_LIMIT, console_command },
	/* Some room-control software sends a small body with each request. */
	{ "GET", LINK_PREFIX "*", ACCESS_LINK, REQUEST_LIMIT, console_link },
	{ "GET", "*", ACCESS_ANYONE, 0, page },
};

const struct route *route_find(const char *method, const char *path)
{
	static const struct route refused = { NULL, NULL, ACCESS_ANYONE, REQUEST_LIMIT,
					      wrong_method };
	const char *meant = NULL;

	for (const struct route *route = routes; route < routes + LENGTH(routes); route++) {
		if (!meant && fnmatch(route->path, path, 0) == 0)
			meant = route->path;
		if (meant && strcmp(route->path, meant) == 0 && strcmp(route->method, method) == 0)
			return route;
	}
	return &refused;
}

struct answer route_refuse(const struct route *route, unsigned code, const char *message)
{
	return route->access == ACCESS_LINK ? answer_text(code, "text/plain" UTF8, message)
					    : answer_refusal(code, message);
}
