#include <ctype.h>

#include "tools/mqtt/payload.h"

/* Far more than any request, even in JSON. */
#define PARSE_LIMIT 1024

json_t *payload_command(const char *payload, size_t length)
{
	json_t *parsed, *inner, *command;

	for (; length && isspace((unsigned char)*payload); length--)
		payload++;
	parsed = length < PARSE_LIMIT ? json_loadb(payload, length, JSON_DECODE_ANY, NULL) : NULL;
	inner = json_is_object(parsed) ? json_object_get(parsed, "command") : parsed;
	command =
		json_is_string(inner) ? json_incref(inner) : json_stringn_nocheck(payload, length);
	json_decref(parsed);
	return command;
}

#define ON_IF(condition) "{{ 'ON' if " condition " else 'OFF' }}"

json_t *payload_discovery(const char *name, const char *id, bool commands)
{
	static const struct {
		const char *key, *name, *platform, *template;
	} rows[] = {
		{ "phase", "Phase", "sensor", "{{ value_json.phase }}" },
		{ "mode", "Mode", "sensor", "{{ value_json.mode }}" },
		{ "round", "Round", "sensor", "{{ value_json.round }}" },
		{ "won", "Solved", "binary_sensor", ON_IF("value_json.won") },
		{ "fault", "Fault", "binary_sensor", ON_IF("value_json.faults") },
		{ "solve", "Solve", "button" },
		{ "reset", "Reset", "button" },
		{ "hint", "Hint", "button" },
		{ "enable", "Enable", "button" },
		{ "disable", "Disable", "button" },
	};
	json_t *components = json_object();

	for (int i = 0; i < LENGTH(rows); i++) {
		bool reads = rows[i].template;

		if (!reads && !commands)
			continue;
		json_object_set_new(
			components, rows[i].key,
			json_pack("{ss ss so so ss}", "platform", rows[i].platform, "name",
				  rows[i].name, "unique_id", json_sprintf("%s_%s", id, rows[i].key),
				  reads ? "state_topic" : "command_topic",
				  json_sprintf("simon/%s/%s", name, reads ? "status" : "command"),
				  reads ? "value_template" : "payload_press",
				  reads ? rows[i].template : rows[i].key));
	}
	return json_pack("{s{s[s] so ss} s{ss ss} so so}", "device", "identifiers", id, "name",
			 json_sprintf("Simon %s", name), "sw_version", VERSION, "origin", "name",
			 "simon-mqtt", "sw_version", VERSION, "availability_topic",
			 json_sprintf("simon/%s/availability", name), "components", components);
}
