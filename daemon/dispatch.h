/* Hands each event to the core, and passes the result to the board, the watchers and the storage.
 */
#pragma once

#include "board/board.h"
#include "core/cabinet.h"
#include "daemon/control/server.h"
#include "daemon/control/status.h"
#include "daemon/loader.h"
#include "daemon/setup/loan.h"
#include "daemon/storage/storage.h"

/* A sound file that an operator wants to hear. It plays once the board has decoded it. */
struct preview {
	char path[CLIP_PATH_SIZE];
	int id;
	usec_t expires; /* 0 if none is waiting */
};

struct dispatcher {
	struct cabinet *cabinet;
	struct board *board;
	struct storage *storage;
	struct server *server;
	struct loader *loader;
	struct preview preview;
	struct loan loan;
	struct status_view view;
	bool verbose;
	struct deadline deadline; /* the core's, kept so that a press need not work it out */
};

/* Hands the core an event, and passes on what comes of it. */
enum result dispatch_event(struct dispatcher *dispatcher, const struct event *event);
/* Handles button events and the core's deadlines, in the order of their times. */
void dispatch_until(struct dispatcher *dispatcher, usec_t until);
/* Catches up with dispatch_until(), and then dispatches an event that happens now. */
enum result dispatch_now(struct dispatcher *dispatcher, enum event_type type, int value);
/*
 * The same for EVENT_RECORDS, EVENT_RESTORE and EVENT_CLEAR_STATS. They may change the buttons'
 * counts, which the board keeps.
 */
void dispatch_records(struct dispatcher *dispatcher, enum event_type type);
/* Sends a notice to the watchers, as an event. */
void dispatch_announce(struct dispatcher *dispatcher, const struct notice *notice);
/* Has the records saved as they stand, with the buttons' newest counts. */
void dispatch_store(struct dispatcher *dispatcher);
