/* The payloads that are more than the socket's own. */
#pragma once

#include <jansson.h>

#include "core/base.h"

/* The request in a command's payload: bare, a JSON string, or {"command": ...}. Owned by the
 * caller. */
json_t *payload_command(const char *payload, size_t length);
/* What Home Assistant is told of the cabinet. `id` is the name as its topics allow it. */
json_t *payload_discovery(const char *name, const char *id, bool with_buttons);
