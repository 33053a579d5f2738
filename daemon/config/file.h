/* Where the config file is, and what was found there. */
#pragma once

#include "board/runtime/device.h"
#include "daemon/config/config.h"

enum finding {
	CONFIG_GOOD,
	CONFIG_BAD,
	CONFIG_ABSENT,
};

struct reading {
	enum finding finding;
	int line;		     /* of the first error */
	char text[HEALTH_TEXT_SIZE]; /* the file's name, or what is wrong */
	struct config config; /* with no good file, the defaults and any good [web] or [mqtt] */
};

/* Reads `path`, or with NULL the first file in the usual places. Remarks go to `out`, if given. */
void config_load(struct reading *reading, const char *path, FILE *out);
/* The same, and also tries the sound files. */
void config_inspect(struct reading *reading, const char *path, FILE *out);
/* The file that is in use, or else the place for a new one that will last. */
const char *config_place(void);
