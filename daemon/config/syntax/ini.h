/* The syntax of simon.ini: sections, settings, comments and quotes. It knows no key. */
#pragma once

#include "daemon/config/diagnostics.h"

/* More than any setting takes as --check prints it, so that its output can be read in turn. */
#define INI_SETTING_LIMIT 1000

struct ini_handler {
	/* `name` is NULL after a section line that could not be read. */
	void (*section)(void *context, int line, const char *name);
	void (*setting)(void *context, int line, const char *name, const char *value);
	void *context;
};

/* Cuts up `text`, as config_decode() gave it. */
void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics);
