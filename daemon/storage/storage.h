/* The loop's side of the state folder. All that may block is on a worker; see saver.h. */
#pragma once

#include <limits.h>

#include "board/runtime/worker.h"
#include "daemon/storage/saver.h"

struct storage {
	char folder[PATH_MAX]; /* absolute, for clients */
	struct health health;
	struct saver_value value;
	struct saver_finding finding;

	struct mailbox findings;
	struct worker *worker;
};

/* Waits a little for the first reading. Returns false if another simond has the folder. */
bool storage_start(struct storage *storage, const char *folder, int wake_fd);
/* Brings `health` and `finding` up to date. Returns whether there are records to take up. */
bool storage_review(struct storage *storage, usec_t now);
/* Adds them to `stored`, which must be the next to be kept. */
void storage_take_up(struct storage *storage, struct stored_records *stored);
void storage_keep_records(struct storage *storage, const struct stored_records *stored);
void storage_keep_config(struct storage *storage, const struct config *config);
/* As worker_stop() and worker_join(). */
void storage_stop(struct storage *storage);
bool storage_join(struct storage *storage, usec_t deadline);

bool storage_last_good(const char *folder, struct config *config);
