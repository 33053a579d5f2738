/* Answers the requests that read or restore the records. */
#pragma once

#include "daemon/dispatch.h"

json_t *stored_stats(struct dispatcher *dispatcher, bool clear);
/* The history is too long for a reply, so the client is told where to read the rest. */
json_t *stored_records(struct dispatcher *dispatcher);
json_t *stored_top(struct dispatcher *dispatcher, bool clear);
/* Says how far the restore has come. An undo has a negative id. */
json_t *stored_report_restore(struct dispatcher *dispatcher, int64_t id);
json_t *stored_restore(struct dispatcher *dispatcher, struct connection *client, int64_t id);
/* Returns a refusal if a request needs the stored records and they are missing, or else NULL. */
json_t *stored_check(const struct dispatcher *dispatcher, enum verb verb);
