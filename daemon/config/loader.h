/* The config in force, and a worker that reads the file again so that a hung disk holds up nothing.
 */
#pragma once

#include "board/runtime/mailbox.h"
#include "daemon/config/file.h"

struct loader {
	struct config config;
	bool configured; /* false: these are only the defaults, so no hardware may be touched */
	struct reading reading; /* the newest */
	bool pending;		/* it is good, differs, and waits for loader_apply() */
	struct health health;

	const char *path;
	bool may_be_absent;
	struct worker *worker;
	struct mailbox readings;
	int reloads;
};

/* Reads `path`, or with NULL the first file in the usual places. Returns false if it is bad. */
bool loader_open(struct loader *loader, const char *path, bool may_be_absent);
/* After that has failed: runs this config until the file is good. */
void loader_fall_back(struct loader *loader, const struct config *config);
/* The eventfd `wake_fd` is written for each new reading. */
void loader_start(struct loader *loader, int wake_fd);
void loader_reload(struct loader *loader);
/* Returns whether there is a new reading. */
bool loader_review(struct loader *loader);
void loader_apply(struct loader *loader);
/* Returns false if its thread is still stuck at `deadline`. */
bool loader_close(struct loader *loader, usec_t deadline);
