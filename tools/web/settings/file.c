#include <errno.h>
#include <string.h>

#include "config/first-start.h"
#include "config/pins/uses.h"
#include "config/pins/wiring.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/file.h"

const char *settings_sound_path(const struct task *task, const char *name, char path[PATH_MAX])
{
	size_t length = config_sound_folder(task_config(task), path) ? strlen(path) : 0;

	snprintf(path + length, PATH_MAX - length, "/%s", name);
	return path;
}

const char *settings_shown_value(const struct settings_file *file, const struct key *key, int pad)
{
	const struct config_line *entry = lines_find(&file->lines, key, pad);

	if (!entry)
		return "";
	/* A line with a mistake may have a secret's line joined to it, or a password in an address.
	 */
	return key_is_hidden(key) || (file->errors && strpbrk(entry->value, "=@")) ? NULL
										   : entry->value;
}

json_t *settings_read(struct settings_file *file, const char *path)
{
	size_t size;
	char *bytes = first_start_read(path, &size);
	bool is_text = bytes && lines_read(&file->lines, bytes, size);

	if (!bytes)
		return refusal_of("unavailable", "cannot read %s: %s; repair it with a computer",
				  path, strerror(errno));
	file->revision = config_revision(bytes, size);
	free(bytes);
	return is_text ? NULL
		       : refusal_of("unavailable", "%s is not text; repair it with a computer",
				    path);
}

static void note_problem(void *context, bool is_error, int line, const char *message)
{
	struct settings_file *file = context;
	const struct config_line *entry = lines_at(&file->lines, line);
	char section[SECTION_SIZE];

	json_array_append_new(
		file->problems,
		json_pack("{sb si ss ss* ss*}", "error", is_error, "line", line, "message", message,
			  "section",
			  entry ? lines_section(&file->lines, entry->key, entry->pad, section)
				: NULL,
			  "key", entry ? entry->key->name : NULL));
}

void settings_check(struct settings_file *file, const struct task *task, bool thorough)
{
	struct diagnostics diagnostics = { task_config(task), .thorough = thorough,
					   .note = note_problem, file };
	size_t size;
	char *bytes = lines_bytes(&file->lines, &size);

	json_decref(file->problems);
	file->problems = json_array();
	config_parse(&file->config, bytes, size, &diagnostics);
	file->errors = diagnostics.errors;
	free(bytes);
}

void settings_free(struct settings_file *file)
{
	lines_free(&file->lines);
	json_decref(file->problems);
}

json_t *settings_header(const struct config *config)
{
	struct sheet sheet = wiring_sheet(config);
	json_t *pins = json_array();

	for (int position = 1; position <= HEADER_PINS; position++)
		json_array_append_new(pins,
				      json_pack("{ss ss}", "name",
						wiring_position_name(position, (char[8]){ 0 }),
						"use", sheet.label[position]));
	FOR_EACH_PIN(use, config) {
		if (use.pin->wired && !pin_on_header(use.pin))
			json_array_append_new(
				pins,
				json_pack("{so ss}", "name",
					  json_text(pin_name(use.pin, (char[PIN_NAME_SIZE]){ 0 })),
					  "use", use.pin->role));
	}
	return pins;
}

json_t *settings_refuse_key(const char *section, const char *key, const char *message)
{
	return json_pack("{sb ss ss ss ss}", "ok", false, "error", "usage", "message", message,
			 "section", section, "key", key);
}
