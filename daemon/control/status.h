/* The daemon's state as JSON. The caller owns each result. */
#pragma once

#include <jansson.h>

#include "config/config.h"
#include "core/cabinet.h"
#include "daemon/faults.h"
#include "protocol/request.h"

struct status_view {
	const struct cabinet *cabinet;
	const struct config *config;
	const struct faults *faults;
	bool virtual;
	usec_t history_changed_at;
	char host_name[65];
	char problem[REPORTERS][REQUEST_LIMIT + 1]; /* as each program last reported it */
};

json_t *status_name(const struct status_view *view);
/* Returns the status as an event of that name, or as a reply if `event` is NULL. */
json_t *status_report(const struct status_view *view, const char *event);
json_t *status_notice(const struct status_view *view, const struct notice *notice);
json_t *status_with_devices(const struct status_view *view);
json_t *status_frame(const struct status_view *view);
/* Changes `records`, which must be a copy. */
json_t *status_stats(const struct status_view *view, struct records *records);
