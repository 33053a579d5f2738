/* simond's state, and how the files that work on it call each other. All of it is the loop's. */
#pragma once

#include "daemon/config/config.h"
#include "daemon/config/loader.h"
#include "daemon/control/server.h"
#include "daemon/faults.h"
#include "daemon/storage/storage.h"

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
	bool configured; /* false: these are only the defaults, so no hardware may be touched */
	struct health config_health;

	struct worker *source;
	struct mailbox readings;
	struct reading reading; /* the newest */
	bool reading_waits;	/* it is good, and the cabinet is not yet at rest */
	int reloads;

	struct worker *storage;
	struct storage_value stored;

	struct cabinet cabinet;
	struct board board;
	struct server server;
	struct faults faults;
	bool told_of_silence;
	int last_pad;
};

/* loop.c: runs until a signal stops it. Returns the exit status. */
int loop_run(struct daemon *daemon);

/* life.c. Reads the config to start with, and returns false if there is none to be had. */
bool daemon_prepare(struct daemon *daemon);
/* The board's descriptors go into `epoll`, and workers ring the eventfd `wake_fd`. */
void daemon_start(struct daemon *daemon, int epoll, int wake_fd);
/* Has the config read again. */
void daemon_reload(struct daemon *daemon);
/* Takes up a new reading, and puts a good one in force once the cabinet is at rest. */
void daemon_follow_config(struct daemon *daemon);
/* Returns false if a thread is stuck in a device, and the process must leave without it. */
bool daemon_stop(struct daemon *daemon);

/* dispatch.c. Hands the core an event, and passes on what comes of it. */
enum result daemon_dispatch(struct daemon *daemon, const struct event *event);
/* Handles button events and the core's deadlines, in the order of their times. */
void daemon_catch_up(struct daemon *daemon, usec_t until);
/* Both: it catches up, and then dispatches an event that happens now. */
enum result daemon_send(struct daemon *daemon, enum event_type type, int value);
/* The records and the buttons' counts, as they stand. */
void daemon_ledger(const struct daemon *daemon, struct stored_records *ledger);
void daemon_store(struct daemon *daemon);

/* review.c: brings the faults up to date with their causes. */
void daemon_review(struct daemon *daemon);
/* With --virtual, `auto` is the desktop's sound, and having none is no fault. */
bool daemon_sound_is_optional(const struct daemon *daemon);

/* answer.c: serves the socket once. */
void answer_next(struct daemon *daemon);
/* Releases the pads of clients that have left. */
void answer_for_leavers(struct daemon *daemon);

/* status.c. With an `event`, an event of that name; with NULL, a reply. */
json_t *status_report(struct daemon *daemon, const char *event);
json_t *status_in_full(struct daemon *daemon);
json_t *status_frame(struct daemon *daemon);
json_t *status_stats(struct daemon *daemon);
