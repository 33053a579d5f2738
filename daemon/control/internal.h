/* Answers the requests that only the cabinet's own programs send. */
#pragma once

#include "daemon/dispatch.h"

json_t *internal_win(struct dispatcher *dispatcher, const struct request *request);
json_t *internal_problem(struct dispatcher *dispatcher, const struct request *request);
/* Says which file was last read, and whether its settings are still waiting to be put in force. */
json_t *internal_config(struct loader *loader, bool reload);
json_t *internal_preview(struct dispatcher *dispatcher, const struct request *request);
json_t *internal_interview(struct dispatcher *dispatcher, struct connection *client,
			   const char *task);
/* The reply tells simon-wifi when staff last asked for the hotspot. */
json_t *internal_address(struct dispatcher *dispatcher, const char *text);
