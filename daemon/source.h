/* Where the config comes from. */
#pragma once

#include "daemon/config/config.h"

enum finding {
	CONFIG_GOOD,
	CONFIG_BAD,
	CONFIG_ABSENT,
};

struct reading {
	enum finding finding;
	int line;				       /* of the first error */
	char text[sizeof(((struct health *)0)->text)]; /* the file's name, or what is wrong */
	struct config config;			       /* the defaults, if there is no good file */
};

/* Reads `path`, or with NULL the first file in the usual places. Remarks go to `out`. */
void source_read(struct reading *reading, const char *path, FILE *out);
