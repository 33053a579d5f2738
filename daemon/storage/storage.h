/*
 * The state folder, as the loop sees it. Everything that may block is on a thread; see saver.h.
 *
 *     RECORDS_LOADING     The first reading has not finished. No game starts.
 *     RECORDS_UNREADABLE  A reading failed, or took over 10 s. E6 shows, and play goes on.
 *     RECORDS_TOO_NEW     The same, because a newer version wrote the records.
 *     RECORDS_READY       They are loaded, and the cabinet has added what happened meanwhile.
 *
 * Nothing is saved before RECORDS_READY; until then the reading is tried again every few seconds.
 * RECORDS_READY is final: if a save fails later, E6 shows and the save is tried again.
 */
#pragma once

#include "board/runtime/device.h"
#include "config/config.h"
#include "daemon/storage/restore.h"

struct storage;

/*
 * Starts to load, and waits a moment for that. If another simond has the folder, logs that and
 * returns NULL. `real` is false for a virtual cabinet, whose records need not last.
 */
struct storage *storage_open(const char *folder, bool real, int wake_fd);
/* Brings the answers below up to date. Returns when it must be called again at the latest. */
usec_t storage_review(struct storage *storage, const struct rulebook *book, usec_t now);

enum records_state storage_state(const struct storage *storage);
/* Returns the records as they were found, in RECORDS_READY. */
const struct records *storage_loaded(const struct storage *storage);
/* Returns the value for EVENT_STORED: the most tickets that the disk may owe, or NOTHING_STORED. */
int64_t storage_safe_debt(const struct storage *storage);
/* The pointer stays valid until storage_join(). */
const struct health *storage_health(const struct storage *storage);
/* Returns the folder's absolute path, or NULL if that no longer leads to the records. */
const char *storage_folder(const struct storage *storage);
struct restore *storage_restore(const struct storage *storage);

/* Has the cabinet's records saved. `merged` says whether they include the loaded ones. */
void storage_keep_records(struct storage *storage, const struct records *records, bool merged);
/* Returns the records as they were last given to storage_keep_records(). */
const struct records *storage_kept(const struct storage *storage);
void storage_keep_config(struct storage *storage, const struct config *config);
/* Calls restore_request(), and wakes the thread that carries it out. */
void storage_request_restore(struct storage *storage, int64_t id, int fd);

/* These work like worker_stop() and worker_join(). */
void storage_stop(struct storage *storage);
bool storage_join(struct storage *storage, usec_t deadline);

/* Reads the last config that was good. Returns false if there is none. */
bool storage_last_good(const char *folder, struct config *config);
