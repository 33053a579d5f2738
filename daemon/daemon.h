/* simond: it owns the modules, and runs them from one loop. */
#pragma once

#include "core/base.h"

struct options {
	const char *config; /* NULL to look in the usual places */
	const char *socket;
	const char *state;
	const char *interview; /* only for the child that setup/loan.h starts */
	bool virtual;
	bool verbose;
};

/* Runs until a signal stops it. Returns the exit status. */
int daemon_run(const struct options *options);
