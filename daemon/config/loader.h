/* Where the config comes from. */
#pragma once

#include "board/runtime/mailbox.h"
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
	struct config config;	     /* the defaults, if there is no good file */
};

/* Reads `path`, or with NULL the first file in the usual places. Remarks go to `out`, if given. */
void source_read(struct reading *reading, const char *path, FILE *out);

struct source_settings {
	const char *path;
	struct mailbox *readings; /* takes each struct reading */
};

/*
 * Reads the file whenever its value, an int, changes, and every few seconds while there is no
 * good one. It is a device so that a hung disk holds up only a worker.
 */
extern const struct device_type source_device;
