/* The start-up and waiting that simon-web and simon-mqtt share. */
#pragma once

#include "config/file.h"
#include "protocol/link.h"

struct service {
	const char *config; /* NULL if none was named */
	const char *socket;
	int signals; /* when this is readable, call service_take_signal() */
	bool stopping, must_reload;
	struct reading reading;
};

/* Reads the command line, and exits if it is not valid. Then loads the config into `reading`. */
void service_init(struct service *service, int argc, char **argv);
void service_take_signal(struct service *service);
/* Notes whether simond has read the config again. Call it from the link's `heard`. */
void service_hear(struct service *service, const struct link *link, const json_t *event);
/* After that, or after SIGHUP, returns the config if it is valid. Otherwise returns NULL. */
const struct config *service_reload(struct service *service);
/* Returns the time until `deadline`, as a timeout for poll(). */
int service_timeout(usec_t deadline);
