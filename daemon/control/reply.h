/* The replies to requests that the cabinet has carried out or refused. */
#pragma once

#include "daemon/dispatch.h"

#define NO_RECORDS "the stored records cannot be read; clear the fault E6 first"

json_t *refuse_for_obstacle(const char *error, enum result result);
/* Returns the status, or a refusal that says why the cabinet ignored the request. */
json_t *reply_with_result(struct dispatcher *dispatcher, const struct request *request,
			  enum result result);
