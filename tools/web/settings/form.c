/* Describes every key for the form, and gives the config as a download. Neither holds a secret. */
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/must.h"
#include "config/schema/kinds.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/file.h"
#include "tools/web/settings/handlers.h"

static json_t *printed(const struct key *key, const void *field, bool with_word)
{
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);
	json_t *string;

	(with_word ? key_print : key->kind->print)(key, field, out);
	fclose(out);
	string = json_string(text);
	free(text);
	return string;
}

/* Returns the lowest and the highest value, or NULL if the key has no such limits. */
static json_t *limits_of(const struct key *key)
{
	if (key->kind == &kind_duration)
		return json_pack("[oo]", printed(key, &key->least, false),
				 printed(key, &key->most, false));
	if (key->kind == &kind_number || key->kind == &kind_percent || key->kind == &kind_pitch)
		return json_pack("[II]", (json_int_t)key->least, (json_int_t)key->most);
	return NULL;
}

static json_t *choices_of(const struct key *key)
{
	json_t *choices;

	if (key->kind == &kind_switch || key->kind == &kind_switch_or)
		choices = json_pack("[ss]", "yes", "no");
	else if (key->choice)
		choices = json_array();
	else
		return NULL;
	for (int i = 0; key->choice && key->choice(i); i++)
		json_array_append_new(choices, json_string(key->choice(i)));
	if (key->word)
		json_array_append_new(choices, json_string(key->word));
	return choices;
}

static const char *type_of(const struct key *key)
{
	if (key_is_hidden(key))
		return "secret";
	if (key_names_a_sound(key))
		return "sound";
	return key->kind->is_list ? "list" : "text";
}

static json_t *describe(const struct settings_file *file, const struct key *key, int pad)
{
	static struct config defaults;
	const struct config_line *entry = lines_find(&file->lines, key, pad);
	/* Some defaults depend on other keys, so those in use are taken from the config. */
	const struct config *source = entry || (key_of_pad(key) && pad >= file->config.rules.pads)
					      ? &defaults
					      : &file->config;

	key_reset(key, &defaults, pad);
	return json_pack("{sb ss ss ss ss? so so* so*}", "pins", key_pins(key) > 0, "section",
			 key_section(key, pad, (char[SECTION_SIZE]){ 0 }), "key", key->name, "type",
			 type_of(key), "value", settings_shown_value(file, key, pad), "default",
			 printed(key, key_field(key, source, pad), true), "limits", limits_of(key),
			 "choices", choices_of(key));
}

/* A preset's fields are like those that they override, so each has only the values that it sets. */
static void describe_presets(json_t *form, const struct settings_file *file)
{
	json_t *keys = json_array(), *presets = json_array();

	FOR_EACH_PRESET_KEY(key)
		json_array_append_new(keys, json_string(key->name));
	for (int preset = 1; preset <= file->lines.presets.count; preset++) {
		json_t *values = json_object();

		FOR_EACH_PRESET_KEY(key) {
			if (lines_find(&file->lines, key, preset))
				json_object_update_new(
					values, json_pack("{ss?}", key->name,
							  settings_shown_value(file, key, preset)));
		}
		json_array_append_new(presets,
				      json_pack("{ss so}", "name", file->lines.presets.name[preset],
						"values", values));
	}
	json_object_update_new(form, json_pack("{so so}", "preset_keys", keys, "presets", presets));
}

static json_t *list_sounds(const struct task *task)
{
	char path[PATH_MAX];
	DIR *folder = opendir(settings_sound_path(task, "", path));
	json_t *sounds = json_array();
	struct stat status;

	for (const struct dirent *file; folder && (file = readdir(folder));) {
		if (is_sound_name(file->d_name) &&
		    fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
		    S_ISREG(status.st_mode))
			json_array_append_new(sounds,
					      json_pack("{ss sI}", "name", file->d_name, "size",
							(json_int_t)status.st_size));
	}
	if (folder)
		closedir(folder);
	return sounds;
}

static json_t *list_zones(void)
{
	FILE *table = fopen("/usr/share/zoneinfo/zone.tab", "re");
	json_t *zones = json_pack("[s]", "UTC");
	char line[256], zone[64];

	while (table && fgets(line, sizeof(line), table)) {
		if (sscanf(line, "%*[A-Z] %*s %63s", zone) == 1)
			json_array_append_new(zones, json_string(zone));
	}
	if (table)
		fclose(table);
	return zones;
}

json_t *settings_form(const struct task *task)
{
	static struct settings_file file;
	json_t *reply = settings_read(&file, task_config(task)), *fields;

	reply = reply ? reply : ask_admin(task, "describe", NULL, NULL, 0);
	if (flag_of(reply, "ok")) {
		settings_check(&file, task, true);
		describe_presets(reply, &file);
		fields = json_array();
		FOR_EACH_KEY(key) {
			for (int pad = 0; pad < key_fields(key); pad++)
				json_array_append_new(fields, describe(&file, key, pad));
		}
		json_object_update_new(reply,
				       json_pack("{so sI so so sO so}", "header",
						 settings_header(&file.config), "revision",
						 (json_int_t)file.revision, "zones", list_zones(),
						 "fields", fields, "problems", file.problems,
						 "sounds", list_sounds(task)));
	}
	settings_free(&file);
	return reply;
}

/* Only known keys are written, since a comment or an ignored line may hold a password. */
static void write_without_secrets(const struct lines *lines, FILE *out)
{
	char section[SECTION_SIZE] = "", next[SECTION_SIZE];

	for (const struct config_line *line = lines->line; line < lines->line + lines->count;
	     line++) {
		/* A preset exists even if it has no key. */
		bool is_preset = line->section && strcmp(line->section, PRESET_SECTION) == 0;
		const struct key *key = is_preset ? keys_of_presets() : line->key;

		if (!key || key_is_hidden(key))
			continue;
		if (strcmp(lines_section(lines, key, line->pad, next), section) != 0)
			fprintf(out, "%s[%s]\r\n", *section ? "\r\n" : "", next);
		strcpy(section, next);
		if (line->key)
			fprintf(out, "%s = %.*s\r\n", line->key->name,
				(int)(line->end - line->start), line->text + line->start);
	}
}

json_t *settings_download(const struct task *task)
{
	static struct settings_file file;
	json_t *refusal = settings_read(&file, task_config(task));

	if (refusal)
		return refusal;
	settings_check(&file, task, false);
	if (file.errors)
		refusal = make_refusal("ignored",
				       "simon.ini has a mistake, so its passwords cannot be "
				       "removed safely; correct it first");
	else
		write_without_secrets(&file.lines, task_download(BYTES, NULL));
	settings_free(&file);
	return refusal;
}
