/*
 * Keeps history.db up to date. Each job on it runs in a child process, simon-history, so that no
 * save of the records waits for it; see tools/history/job.h. These functions are for the storage
 * thread.
 */
#pragma once

#include "daemon/storage/restore.h"

struct archive;

struct archive *archive_create(const char *path, struct restore *restore);
/* Interrupts a job that is running, and waits for it. */
void archive_destroy(struct archive *archive);
/* Returns a descriptor that is readable when archive_end_job() has work, or -1 between jobs. */
int archive_fd(const struct archive *archive);
bool archive_is_busy(const struct archive *archive);

/* Starts a job if one is due. `document` and `records` are those that have just been saved. */
void archive_start_job(struct archive *archive, int folder, const json_t *document,
		       const struct records *records, usec_t now);
/* If a job has ended, removes the days that it filed from `document`, and returns true. */
bool archive_end_job(struct archive *archive, json_t *document, const struct records *records,
		     usec_t now);
/* Returns "cause; fix" if the history has a fault, and otherwise NULL. */
const char *archive_problem(struct archive *archive, const struct records *records, usec_t now);
