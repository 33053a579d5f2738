/*
 * The state folder: read once at start-up, and then a device whose value is what it should hold.
 * The records are kept twice, equally fresh, so that damage to one file loses nothing.
 */
#pragma once

#include "board/runtime/worker.h"
#include "daemon/config/config.h"
#include "daemon/storage/records.h"

struct storage_value {
	bool given; /* false in the zeros that a device has before its first value */
	struct stored_records stored;
	bool has_config;
	struct config config;
};

struct storage {
	struct health health;
	struct storage_value value;
	struct worker *worker;
};

/* Leaves `stored` alone if there is no good copy. */
void storage_start(struct storage *storage, const char *folder, int wake_fd,
		   struct stored_records *stored);
void storage_keep_records(struct storage *storage, const struct stored_records *stored);
void storage_keep_config(struct storage *storage, const struct config *config);
/* Brings `health` up to date. */
void storage_review(struct storage *storage, usec_t now);
/* As worker_stop() and worker_join(). */
void storage_stop(struct storage *storage);
bool storage_join(struct storage *storage, usec_t deadline);

bool storage_last_good(const char *folder, struct config *config);
