#include <fnmatch.h>
#include <string.h>

#include "common/file.h"
#include "config/config.h"
#include "protocol/request.h"
#include "records/backup.h"
#include "tools/admin/protocol.h"
#include "tools/web/access.h"
#include "tools/web/console.h"
#include "tools/web/page.h"
#include "tools/web/report.h"
#include "tools/web/routes.h"
#include "tools/web/settings/handlers.h"

static struct answer wrong_method(const struct http_request *request)
{
	return answer_refusal(MHD_HTTP_METHOD_NOT_ALLOWED,
			      "that path does not take this method; see remote.md in the manual");
}

/* The first row whose path matches decides which path is meant. */
static const struct route routes[] = {
	{ "GET", "/api/status", ACCESS_WATCH, 0, console_status },
	{ "GET", "/api/stats", ACCESS_WATCH, 0, console_stats },
	{ "GET", "/api/top", ACCESS_WATCH, 0, console_top },
	{ "GET", "/api/events", ACCESS_WATCH, 0, console_events },
	{ "GET", "/show", ACCESS_SHOW, 0, page_serve },
	{ "GET", "/api/show", ACCESS_SHOW, 0, console_show },
	{ "GET", "/api/show/events", ACCESS_SHOW, 0, console_show_events },
	{ "GET", "/api/language", ACCESS_ANYONE, 0, console_language },
	{ "GET", "/api/report", ACCESS_WATCH, 0, .job = report_sums },
	{ "GET", "/api/days.csv", ACCESS_WATCH, 0, .job = report_days },
	{ "GET", "/api/scores.csv", ACCESS_WATCH, 0, .job = report_scores },
	{ "GET", "/api/periods", ACCESS_OPERATE, 0, .job = report_periods },
	{ "GET", "/api/periods.csv", ACCESS_OPERATE, 0, .job = report_periods_csv },
	{ "GET", "/api/recent", ACCESS_OPERATE, 0, console_recent },
	{ "POST", "/api/command", ACCESS_OPERATE, REQUEST_LIMIT, console_command },
	{ "GET", "/api/settings", ACCESS_ADMIN, 0, .job = settings_form },
	{ "POST", "/api/settings", ACCESS_ADMIN, 4 << 16, .job = settings_save },
	{ "GET", "/api/settings/state", ACCESS_ADMIN, 0, .job = settings_state },
	{ "GET", "/api/simon.ini", ACCESS_ADMIN, 0, .job = settings_download },
	{ "POST", "/api/simon.ini", ACCESS_ADMIN, CONFIG_FILE_LIMIT, .job = import_compare },
	{ "GET", "/api/language-files", ACCESS_ADMIN, 0, .job = import_list_languages },
	{ "GET", "/api/language-files/*", ACCESS_ADMIN, 0, .job = import_download_language },
	{ "PUT", "/api/language-files/*", ACCESS_ADMIN, FILE_LIMIT, .job = import_upload_language },
	{ "GET", "/api/kinds", ACCESS_ADMIN, 0, .job = first_kinds },
	{ "POST", "/api/interview", ACCESS_ADMIN, 1024, interview_begin },
	{ "GET", "/api/interview/*", ACCESS_ADMIN, 0, interview_screen },
	{ "POST", "/api/interview/*", ACCESS_ADMIN, 1024, interview_answer },
	{ "DELETE", "/api/interview/*", ACCESS_ADMIN, 0, interview_end },
	{ "POST", "/api/restart", ACCESS_ADMIN, 0, .job = system_restart },
	{ "GET", "/api/sounds/*", ACCESS_ADMIN, 0, .job = sounds_download },
	{ "PUT", "/api/sounds/*", ACCESS_ADMIN, SOUND_LIMIT, .job = sounds_upload },
	{ "DELETE", "/api/sounds/*", ACCESS_ADMIN, 0, .job = sounds_delete },
	{ "POST", "/api/hear/*", ACCESS_ADMIN, 0, .job = sounds_hear },
	{ "GET", "/api/backup", ACCESS_ADMIN, 0, .job = records_download },
	{ "POST", "/api/backup", ACCESS_ADMIN, BACKUP_LIMIT_MIB << 20, .job = records_inspect },
	{ "POST", "/api/restore/*", ACCESS_ADMIN, BACKUP_LIMIT_MIB << 20, .job = records_upload },
	{ "GET", "/api/last-restore", ACCESS_ADMIN, 0, .job = records_last_restore },
	{ "POST", "/api/undo-restore/*", ACCESS_ADMIN, 0, .job = records_undo },
	{ "POST", "/api/wifi", ACCESS_ADMIN, 1024, .job = system_wifi },
	{ "POST", "/api/clock", ACCESS_ADMIN, 1024, .job = system_clock },
	/* Some room-control software sends a small body with each request. */
	{ "GET", LINK_PREFIX "*", ACCESS_LINK, REQUEST_LIMIT, console_link },
	{ "GET", "*", ACCESS_ANYONE, 0, page_serve },
};

/* A program that only checks a link with HEAD must not carry it out. */
static bool takes_method(const struct route *route, const char *method)
{
	bool as_get = strcmp(method, "HEAD") == 0 && route->access != ACCESS_LINK;

	return strcmp(route->method, as_get ? "GET" : method) == 0;
}

const struct route *route_find(const char *method, const char *path)
{
	static const struct route refused = { NULL, NULL, ACCESS_ANYONE, REQUEST_LIMIT,
					      wrong_method };
	const char *meant = NULL;

	for (const struct route *route = routes; route < routes + LENGTH(routes); route++) {
		if (!meant && fnmatch(route->path, path, 0) == 0)
			meant = route->path;
		if (meant && strcmp(route->path, meant) == 0 && takes_method(route, method))
			return route;
	}
	return &refused;
}

struct answer route_refuse(const struct route *route, unsigned code, const char *message)
{
	return route->access == ACCESS_LINK ? answer_text(code, "text/plain" UTF8, message)
					    : answer_refusal(code, message);
}
