/*
 * Restores a backup, or undoes a restore, once or not at all. The caller gives each restore an id,
 * and can ask by that id what became of it. The undo of a restore has the negative of its id.
 *
 * A job on the history checks the backup, and adds its days. The loop then merges the backup
 * into the records, which now list the id. The restore has happened at the moment when records.json
 * lists that id. If that moment never comes, the archive takes the days out again.
 */
#pragma once

#include "records/backup.h"

enum restore_result {
	RESTORE_DONE,
	RESTORE_UNFINISHED,
	RESTORE_REFUSED,    /* nothing has changed */
	RESTORE_BAD_BACKUP, /* the same, and the backup is the cause */
};

struct restore;

/* The restore writes to the eventfd `wake_fd` when restore_is_prepared() becomes true. */
struct restore *restore_create(int wake_fd);
void restore_destroy(struct restore *restore);
bool restore_is_busy(const struct restore *restore);

/* For the loop. `records` are the cabinet's. */

/* Takes over `fd`, which is -1 for an undo. Does nothing if that id is done, or any is unfinished.
 */
void restore_request(struct restore *restore, int64_t id, int fd, const struct records *records);
bool restore_is_prepared(const struct restore *restore);
/* Carries out the prepared request on a copy of the records. The cabinet must take that at once. */
void restore_apply(struct restore *restore, struct records *records);
/* Unless the result is RESTORE_DONE, sets `problem` to "cause; fix". */
enum restore_result restore_result(const struct restore *restore, int64_t id,
				   const struct records *records, const char **problem);

/* For the storage thread. `document` is that of records.json. */

/* Asks for the card's own backup, if the card's records partition has been made again. */
void restore_recover(struct restore *restore, int folder, const struct records *loaded);
bool restore_is_requested(const struct restore *restore);
/* Call this as the job starts. Returns the id, and sets `backup_fd`, to -1 for an undo. */
int64_t restore_begin(struct restore *restore, const json_t *document, int *backup_fd);
/* Call this at its end, with the "restore" of its answer. If it has none, `problem` says why. */
void restore_prepare(struct restore *restore, const json_t *result, const char *problem);
/* Call these around each save. `saved` is NULL if the save failed. */
void restore_before_save(struct restore *restore, json_t *document, const struct records *records);
void restore_after_save(struct restore *restore, const json_t *document,
			const struct records *saved);
/* If the records partition had to be made again, says what came back. Otherwise returns NULL. */
const char *restore_after_remake(const struct restore *restore);
