#include <ctype.h>

#include "protocol/request.h"
#include "tools/mqtt/payload.h"

/* A payload of this size is too long to be a command, so it is not parsed as JSON. */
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

/* Home Assistant templates. Both turn a null into "None", which Home Assistant shows as unknown. */
#define VALUE(field) "{{ value_json." field " }}"
#define ON_IF(field)                                                                               \
	"{{ 'None' if value_json." field " is none "                                               \
	"else 'ON' if value_json." field " else 'OFF' }}"

static void add_sensors(json_t *components, const char *name, const char *id)
{
	static const struct {
		const char *key, *name, *platform, *template;
	} rows[] = {
		{ "phase", "Phase", "sensor", VALUE("phase") },
		{ "mode", "Mode", "sensor", VALUE("mode") },
		{ "round", "Round", "sensor", VALUE("round") },
		{ "won", "Solved", "binary_sensor", ON_IF("won") },
		{ "fault", "Fault", "binary_sensor", ON_IF("faults") },
	};

	for (int i = 0; i < LENGTH(rows); i++)
		json_object_set_new(components, rows[i].key,
				    json_pack("{ss ss so so ss}", "platform", rows[i].platform,
					      "name", rows[i].name, "unique_id",
					      json_sprintf("%s_%s", id, rows[i].key), "state_topic",
					      json_sprintf("simon/%s/status", name),
					      "value_template", rows[i].template));
}

/* Home Assistant removes a component that has only its platform. */
static void add_buttons(json_t *components, const char *name, const char *id, bool wanted)
{
	for (int i = 0; i < command_count; i++) {
		const char *command = commands[i].name;

		if (!(commands[i].flags & COMMAND_BUTTON))
			continue;
		json_object_set_new(
			components, command,
			!wanted ? json_pack("{ss}", "platform", "button")
				: json_pack("{ss so so so ss}", "platform", "button", "name",
					    json_sprintf("%c%s", toupper((unsigned char)command[0]),
							 command + 1),
					    "unique_id", json_sprintf("%s_%s", id, command),
					    "command_topic", json_sprintf("simon/%s/command", name),
					    "payload_press", command));
	}
}

/* With commands off, the preset is only shown. A component that is left out would stay. */
static void add_presets(json_t *components, const char *name, const char *id, bool with_commands,
			const json_t *presets)
{
	json_t *choice = json_pack("{ss}", "platform", "select"),
	       *sensor = json_pack("{ss}", "platform", "sensor");

	if (json_array_size(presets))
		json_object_update_new(with_commands ? choice : sensor,
				       json_pack("{ss so so ss}", "name", "Preset", "unique_id",
						 json_sprintf("%s_preset", id), "state_topic",
						 json_sprintf("simon/%s/status", name),
						 "value_template", VALUE("preset")));
	if (json_array_size(presets) && with_commands)
		json_object_update_new(choice,
				       json_pack("{sO so ss}", "options", presets, "command_topic",
						 json_sprintf("simon/%s/command", name),
						 "command_template", "preset {{ value }}"));
	json_object_set_new(components, "preset", choice);
	json_object_set_new(components, "preset_name", sensor);
}

json_t *payload_discovery(const char *name, const char *id, bool with_buttons,
			  const json_t *presets)
{
	json_t *components = json_object();

	add_sensors(components, name, id);
	add_buttons(components, name, id, with_buttons);
	if (presets)
		add_presets(components, name, id, with_buttons, presets);
	return json_pack("{s{s[s] so ss} s{ss ss} so so}", "device", "identifiers", id, "name",
			 json_sprintf("Simon %s", name), "sw_version", VERSION, "origin", "name",
			 "simon-mqtt", "sw_version", VERSION, "availability_topic",
			 json_sprintf("simon/%s/availability", name), "components", components);
}
