/* What simon-web and simon-mqtt do alike as they start and as they wait. */
#pragma once

#include "core/base.h"

struct service {
	const char *config; /* NULL if none was named */
	const char *socket;
	int signals; /* readable when it is time to stop */
};

/* Reads the flags, and exits if they are not a service's. */
void service_init(struct service *service, int argc, char **argv);
/* As poll() takes it. */
int service_timeout(usec_t deadline);
