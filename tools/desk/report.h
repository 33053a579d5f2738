/* The text of simon-status.txt. */
#pragma once

#include <jansson.h>

#include "core/base.h"

struct report_sources {
	const json_t *status; /* simond's, or NULL if it gave none */
	bool no_daemon;	      /* simond gave none because it is not running */
	const char *config;   /* NULL to look in the usual places */
	int boot;	      /* the folder of config.txt */
	const char *notes_folder;
	const json_t *records; /* the notes about a restore and the backup */
};

struct report {
	char *text;    /* the caller frees it */
	uint64_t gist; /* a hash of all that the text says, apart from the time of day */
};

struct report report_make(const struct report_sources *sources);
