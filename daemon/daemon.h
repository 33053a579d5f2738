/* simond: it owns the modules, and runs them from one loop. */
#pragma once

#include "core/base.h"

struct options {
	const char *config; /* NULL to look in the usual places */
	const char *socket;
	const char *state;
	bool virtual;
	bool verbose;
};

/* Runs until a signal stops it. Returns the exit status. */
int daemon_run(const struct options *options);
