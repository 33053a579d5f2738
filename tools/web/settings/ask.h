/* A job's requests to the other programs. Each returns a reply, which the caller owns. */
#pragma once

#include "protocol/channel.h"
#include "tools/shared/holdings.h"
#include "tools/web/job.h"

/* Returns the path of the config. */
const char *task_config(const struct task *task);
/* Returns the request's body as JSON, or NULL. */
json_t *task_json(const struct task *task);

json_t *ask_cabinet(const struct task *task, const char *request);
/* Takes over `fields`, which may be NULL. */
json_t *ask_admin(const struct task *task, const char *operation, json_t *fields, const char *body,
		  size_t size);
/* Closes the holdings. Returns a refusal if any use of them has failed, and otherwise NULL. */
json_t *task_finish(struct holdings *holdings);
