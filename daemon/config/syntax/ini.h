/*
 * Parses the syntax of simon.ini: sections, settings, comments and quotes. It knows no key names.
 */
#pragma once

#include "daemon/config/diagnostics.h"

/* Longer than any setting that --check prints, so that its output is always a valid config. */
#define INI_SETTING_LIMIT 1000

struct ini_handler {
	/* `name` is NULL if the section line is malformed. */
	void (*section)(void *context, int line, const char *name);
	void (*setting)(void *context, int line, const char *name, const char *value);
	void *context;
};

/* Parses `text`, which comes from config_decode(), and modifies it in place. */
void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics);
