/* The start-up and waiting that simon-web and simon-mqtt share. */
#pragma once

#include "config/file.h"
#include "protocol/channel.h"

struct process {
	const char *config; /* NULL if none was named */
	const char *socket;
	int signals; /* when this is readable, call process_take_signal() */
	bool stopping, must_reload;
	struct reading reading;
};

/* Reads the command line, and exits if it is not valid. Then loads the config into `reading`. */
void process_init(struct process *process, int argc, char **argv);
void process_take_signal(struct process *process);
/* Notes whether simond has read the config again. Call it from the channel's `heard`. */
void process_hear(struct process *process, const struct channel *channel, const json_t *event);
/* After that, or after SIGHUP, returns the config if it is valid. Otherwise returns NULL. */
const struct config *process_reload(struct process *process);
/* Returns the time until `deadline`, as a timeout for poll(). */
int process_timeout(usec_t deadline);
