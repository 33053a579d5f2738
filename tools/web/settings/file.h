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

/*
 * Reads the config, or the file called `name` beside it. Returns a refusal if that fails, and
 * otherwise NULL. `file` must be zeroed.
 */
json_t *settings_read(struct settings_file *file, const struct task *task, const char *name);
/* Checks the lines as they now stand. With `thorough`, that is the whole of simond --check. */
void settings_check(struct settings_file *file, const struct task *task, bool thorough);
void settings_free(struct settings_file *file);
/* Writes the path of a file beside the config to `path`, and returns that. */
const char *settings_path(const struct task *task, const char *name, char path[PATH_MAX]);
