#include <string.h>
#include <unistd.h>

#include "common/must.h"
#include "config/starters.h"
#include "core/catalog.h"
#include "tools/web/settings/first.h"
#include "tools/web/settings/handlers.h"

bool first_is_due(const struct task *task)
{
	return access(task_config(task), F_OK) < 0;
}

static json_t *describe_kind(const struct starter *starter)
{
	static struct config config;
	json_t *changes = json_array();
	struct lines lines;

	lines_read(&lines, starter->wiring, strlen(starter->wiring));
	for (const struct config_line *line = lines.line; line < lines.line + lines.count; line++) {
		if (line->key)
			json_array_append_new(
				changes, json_pack("{ss ss ss}", "section",
						   key_section(line->key, line->pad,
							       (char[SECTION_SIZE]){ 0 }),
						   "key", line->key->name, "value", line->value));
	}
	lines_free(&lines);
	config_parse(&config, starter->wiring, strlen(starter->wiring),
		     &(struct diagnostics){ starter->kind });
	return json_pack("{ss so so}", "game", catalog_game(config.rules.games.item[0])->name,
			 "changes", changes, "header", settings_header(&config));
}

json_t *first_kinds(const struct task *task)
{
	json_t *kinds = json_object();

	for (const struct starter *starter = starters; starter->kind; starter++)
		json_object_set_new(kinds, starter->kind, describe_kind(starter));
	return json_pack("{sb so}", "ok", true, "kinds", kinds);
}

json_t *first_begin(struct lines *lines, const struct task *task, const char *kind)
{
	const struct starter *starter = starter_find(kind);
	char *rest, *text;
	size_t size;
	FILE *out;

	if (!starter)
		return make_refusal("usage", "the kind must be home, museum, room or arcade");
	if (!first_is_due(task))
		return make_refusal("ignored", "the cabinet has been set up already; use Settings");
	rest = lines_bytes(lines, &size);
	out = must_stream(&text, &size);
	starter_print(starter, out);
	fputs(rest, out);
	fclose(out);
	lines_free(lines);
	lines_read(lines, text, size);
	/* The owner may open the file in Notepad. */
	lines->has_crlf = true;
	free(text);
	free(rest);
	return NULL;
}

json_t *first_check_secrets(const struct config *config, const char *kind)
{
	const struct web_settings *web = &config->web;
	bool admin_is_known = strcmp(web->admin_secret, web->hotspot.password) == 0;

	if (strcmp(kind, "home") == 0 ||
	    (!admin_is_known && *web->secret && strcmp(web->secret, web->hotspot.password) != 0))
		return NULL;
	return settings_refuse_key("web", admin_is_known ? "admin_secret" : "secret",
				   "staff and tablets will know the hotspot's password; choose "
				   "another one here");
}
