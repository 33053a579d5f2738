/* The start-up and waiting that simon-web and simon-mqtt share. */
#pragma once

#include "core/base.h"

struct service {
	const char *config; /* NULL if none was named */
	const char *socket;
	int signals; /* readable when it is time to stop */
};

/* Reads the command line, and exits if it is not valid. */
void service_init(struct service *service, int argc, char **argv);
/* Returns the time until `deadline`, as a timeout for poll(). */
int service_timeout(usec_t deadline);
