/* Finds the config file and loads it. */
#pragma once

#include "config/config.h"

enum load_result {
	CONFIG_GOOD,
	CONFIG_BAD,
	CONFIG_ABSENT,
};

/* The result of loading the config file. */
struct reading {
	enum load_result result;
	bool is_blank;	   /* the file is valid, but has no setting in it */
	bool awaits_setup; /* it is absent, and `web` has the password of simon-setup.txt */
	int64_t revision;
	int line;	      /* the line of the first error */
	char text[800];	      /* the file's path, or the error message */
	struct config config; /* after a failure: the defaults, and any valid [web] or [mqtt] */
};

/*
 * Loads `path`, or if that is NULL, the first file on the search path. Errors and warnings are
 * printed to `out`, unless it is NULL.
 */
void config_load(struct reading *reading, const char *path, FILE *out);
/* Like config_load(), but also checks the sound files and the TLS files. */
void config_inspect(struct reading *reading, const char *path, FILE *out);
/* Returns the first file on the search path, or NULL. */
const char *config_find(void);
/* Returns the path of the config file. If there is none, returns where to create one. */
const char *config_place(void);
