/* The MQTT payloads that differ from the messages of the control socket. */
#pragma once

#include <jansson.h>

#include "core/base.h"

/*
 * Returns the command in a payload as a JSON string, which the caller owns. The payload may be
 * plain text, a JSON string, or {"command": ...}.
 */
json_t *payload_command(const char *payload, size_t length);
/*
 * Returns the Home Assistant discovery message, which the caller owns. `id` is the device ID, which
 * may contain only letters, digits, _ and -.
 */
/* `presets` is the list from the status, or NULL if the cabinet has never had any. */
json_t *payload_discovery(const char *name, const char *id, bool with_buttons,
			  const json_t *presets);
