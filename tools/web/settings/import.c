/* What a new card takes over from an old one, besides sounds and records. */
#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "config/languages.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/file.h"
#include "tools/web/settings/handlers.h"

/* The keys that this card keeps, so that its owner can still reach it. */
static bool stays(const struct key *key)
{
	return key_is_hidden(key) || key->offset == offsetof(struct config, web.listen);
}

static void compare(json_t *reply, struct settings_file *own, const struct lines *from,
		    const struct config_line *line, const struct settings_file *given)
{
	char section[SECTION_SIZE], why[WHY_SIZE];
	struct lines other = from == &own->lines ? given->lines : own->lines;
	int pad;
	const struct key *key =
		lines_key(&other, lines_section(from, line->key, line->pad, section),
			  line->key->name, &pad, why);
	const struct config_line *match = key ? lines_find(&other, key, pad) : NULL;
	bool is_own = from == &own->lines;

	if (stays(line->key) && !is_own && !match)
		json_array_append_new(
			json_object_get(reply, "left_out"),
			json_pack("{ss ss}", "section", section, "key", line->key->name));
	if (stays(line->key) || (match && (is_own || strcmp(match->value, line->value) == 0)))
		return;
	json_array_append_new(json_object_get(reply, "changes"),
			      json_pack("{ss ss so so}", "section", section, "key", line->key->name,
					"value", json_text(is_own ? "" : line->value), "was",
					json_text(is_own  ? line->value
						  : match ? match->value
							  : "")));
}

/* Removals come first, so that the presets of both files together never exceed the limit. */
static json_t *list_changes(struct settings_file *own, const struct settings_file *given)
{
	json_t *reply = json_pack("{sb s[] s[] sI}", "ok", true, "changes", "left_out", "revision",
				  (json_int_t)own->revision);
	const struct lines *both[] = { &own->lines, &given->lines };

	for (int i = 0; i < LENGTH(both); i++) {
		for (int line = 0; line < both[i]->count; line++) {
			if (both[i]->line[line].key)
				compare(reply, own, both[i], &both[i]->line[line], given);
		}
	}
	return reply;
}

/* Only a file with no mistake is compared, since a bad line may hide a setting or show a secret. */
static json_t *read_given(const struct task *task, struct settings_file *given)
{
	struct diagnostics diagnostics = { "that file" };
	size_t size;
	char *bytes = file_read(AT_FDCWD, "/dev/stdin", CONFIG_FILE_LIMIT, &size);
	bool is_good = bytes && config_parse(&given->config, bytes, size, &diagnostics) &&
		       diagnostics.settings && lines_read(&given->lines, bytes, size);

	free(bytes);
	return is_good ? NULL
		       : refusal_of("usage", "%s",
				    diagnostics.errors
					    ? diagnostics.first
					    : "that file has no setting in it; choose another");
}

json_t *import_compare(const struct task *task)
{
	static struct settings_file own, given;
	json_t *reply = settings_read(&own, task_config(task));

	if (!reply)
		settings_check(&own, task, false);
	if (!reply && own.errors)
		reply = make_refusal("ignored",
				     "this cabinet's simon.ini has a mistake; correct it first");
	reply = reply ? reply : read_given(task, &given);
	reply = reply ? reply : list_changes(&own, &given);
	settings_free(&own);
	settings_free(&given);
	return reply;
}

static const char *language_path(const struct task *task, const char *name, char path[PATH_MAX])
{
	size_t length = config_folder(task_config(task), path) ? strlen(path) : 0;

	snprintf(path + length, PATH_MAX - length, "/%s", name);
	return path;
}

json_t *import_list_languages(const struct task *task)
{
	DIR *folder = opendir(language_path(task, "", (char[PATH_MAX]){ 0 }));
	json_t *names = json_array();

	for (const struct dirent *file; folder && (file = readdir(folder));) {
		if (language_of_file(file->d_name, (char[LANGUAGE_SIZE]){ 0 }))
			json_array_append_new(names, json_string(file->d_name));
	}
	if (folder)
		closedir(folder);
	return json_pack("{sb so}", "ok", true, "files", names);
}

json_t *import_download_language(const struct task *task)
{
	size_t size;
	char *bytes;

	if (!language_of_file(task->name, (char[LANGUAGE_SIZE]){ 0 }))
		return make_refusal("usage", BAD_LANGUAGE_NAME);
	bytes = file_read(AT_FDCWD, language_path(task, task->name, (char[PATH_MAX]){ 0 }),
			  FILE_LIMIT, &size);
	if (!bytes)
		return refusal_of("ignored", "cannot read %s: %s; save it again as plain text",
				  task->name, strerror(errno));
	fwrite(bytes, 1, size, task_download(BYTES, NULL));
	free(bytes);
	return NULL;
}

json_t *import_upload_language(const struct task *task)
{
	size_t size = 0;
	char *bytes = file_read(AT_FDCWD, "/dev/stdin", FILE_LIMIT, &size);
	json_t *reply = language_of_file(task->name, (char[LANGUAGE_SIZE]){ 0 })
				? ask_admin(task, "store-language",
					    json_pack("{ss}", "name", task->name), bytes, size)
				: make_refusal("usage", BAD_LANGUAGE_NAME);

	free(bytes);
	return reply;
}
