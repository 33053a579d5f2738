/*
 * Restores a backup, once or not at all. The caller gives each request an id, and can ask by that
 * id what became of it.
 *
 * A thread checks the backup, and writes the new history beside the old. The loop then takes the
 * backup's records, which now list the id. The restore has happened at the moment when records.json
 * lists that id. The new history is renamed into place after that, at the next start if need be.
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

/* The restore writes to the eventfd `wake_fd` when restore_take() has something for the loop. */
struct restore *restore_create(int wake_fd);
void restore_destroy(struct restore *restore);
bool restore_is_busy(const struct restore *restore);

/* For the loop. `records` are the cabinet's. */

/* Takes over `fd`, and starts to restore it. Does nothing if that id is done, or any is unfinished.
 */
void restore_request(struct restore *restore, int64_t id, int fd, const struct records *records);
/* Returns a backup's records once, when the cabinet must take them, and otherwise NULL. */
const struct records *restore_take(struct restore *restore);
/* Unless the result is RESTORE_DONE, sets `problem` to "cause; fix". */
enum restore_result restore_result(const struct restore *restore, int64_t id,
				   const struct records *records, const char **problem);

/* For the storage thread. Those that return an int return -1 with errno set. */

/* Finishes or undoes what the last run left unfinished. */
int restore_recover(struct restore *restore, int folder, const struct records *loaded);
/* Takes the next step. Call it after each save; `saved` is NULL if the save failed. */
int restore_advance(struct restore *restore, int folder, const struct records *saved);
/* If the card's records partition had to be made again, says what came back. Otherwise NULL. */
const char *restore_after_remake(const struct restore *restore);
/* Gives up a restore that the cabinet has not taken yet. */
void restore_cancel(struct restore *restore);
