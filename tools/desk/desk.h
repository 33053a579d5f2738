/* The jobs of one run of simon-desk, and what they share. */
#pragma once

#include "protocol/client.h"
#include "tools/shared/boot.h"

struct desk {
	struct boot boot;
	const char *socket;
	struct client client;
	bool no_daemon; /* at the last try, simond was not running */
	const char *notes_folder;
	json_t *notes; /* what the status file will say about the records */
};

/* Opens `client`. The caller closes it. */
bool desk_connect(struct desk *desk);
/* Returns simond's reply, which the caller owns, or NULL. */
json_t *desk_ask(struct desk *desk, const char *request);

/* Adds a note about the records, as note_make() makes it, and returns that note. */
json_t *desk_note(struct desk *desk, const char *what, const char *name, const char *detail);

/* Restores simon-restore.json, if it is there. */
void desk_restore(struct desk *desk);
/* Brings simon-backup.json, simon-days.csv and simon-periods.csv up to date. */
void desk_back_up(struct desk *desk);
