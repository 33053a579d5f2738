/* simond's state, and how the files that work on it call each other. All of it is the loop's. */
#pragma once

#include "daemon/config/config.h"
#include "daemon/faults.h"
#include "daemon/server.h"

struct options {
	const char *config; /* NULL to look in the usual places */
	const char *socket;
	const char *state;
	bool virtual;
	bool verbose;
};

struct daemon {
	struct options options;
	struct config config;
	bool configured; /* false: there is no file, so no hardware may be touched */
	struct health config_health;

	struct cabinet cabinet;
	struct board board;
	struct server server;
	struct faults faults;
	int last_pad;
};

/* loop.c: runs until a signal stops it. Returns the exit status. */
int loop_run(struct daemon *daemon);

/* daemon.c. The board's descriptors go into `epoll`, and workers ring the eventfd `bell`. */
void daemon_start(struct daemon *daemon, int epoll, int bell);
/* Returns false if a thread is stuck in a device, and the process must leave without it. */
bool daemon_stop(struct daemon *daemon);
/* Hands the core an event, and passes on what comes of it. */
enum verdict daemon_dispatch(struct daemon *daemon, const struct event *event);
/* Handles button events and the core's deadlines, in the order of their times. */
void daemon_catch_up(struct daemon *daemon, usec_t until);
/* Brings the faults up to date with the health of the devices. */
void daemon_review(struct daemon *daemon);

/* answer.c: serves the socket once. */
void answer_next(struct daemon *daemon);
/* Releases the pads of clients that have left. */
void answer_for_leavers(struct daemon *daemon);

/* status.c. With an `event`, an event of that name; with NULL, a reply. */
json_t *status_report(struct daemon *daemon, const char *event);
json_t *status_in_full(struct daemon *daemon);
json_t *status_frame(struct daemon *daemon);
