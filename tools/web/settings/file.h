/* The config file, as a job has read it and checked it. */
#pragma once

#include "config/lines.h"
#include "tools/web/settings/ask.h"

struct settings_file {
	struct lines lines;
	int64_t revision;
	struct config config;
	int errors;
	/* Each has `error`, `line` and `message`, and `section` and `key` if its line sets a key.
	 */
	json_t *problems;
};

/* Reads a config into `file`, which must be zeroed. Returns a refusal if that fails, or NULL. */
json_t *settings_read(struct settings_file *file, const char *path);
/* Checks the lines as they now stand. With `thorough`, that is the whole of simond --check. */
void settings_check(struct settings_file *file, const struct task *task, bool thorough);
void settings_free(struct settings_file *file);
/* Returns a key's value as typed: "" if the file does not set it, NULL if it must not be shown. */
const char *settings_shown_value(const struct settings_file *file, const struct key *key, int pad);
/* Writes the path to `path`, and returns it. */
const char *settings_sound_path(const struct task *task, const char *name, char path[PATH_MAX]);
/* Returns the name and the use of each pin of the header, from pin 1 on, and then of any other. */
json_t *settings_header(const struct config *config);
/* Returns a refusal that the page shows beside this key. */
json_t *settings_refuse_key(const char *section, const char *key, const char *message);
