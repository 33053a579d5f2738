/* All that a cabinet holds: simond's records, and the history in its state folder. */
#pragma once

#include "records/backup.h"
#include "records/reader.h"

struct holdings {
	json_t *reply; /* simond's, to `records` */
	struct records records;
	json_t *kept; /* see records/restoring.h */
	struct reader history;
	char problem[PROBLEM_SIZE]; /* "cause; fix" after a failure */
};

/*
 * Asks the cabinet at `socket`, and waits a few seconds for any restore or import to finish.
 * Returns false on a failure. In either case, call holdings_close() afterwards.
 */
bool holdings_open(struct holdings *holdings, const char *socket, bool with_history);
/* Closes the history, so that simond can write to it. Returns false if any reading has failed. */
bool holdings_release(struct holdings *holdings);
void holdings_close(struct holdings *holdings);

/* Writes a backup, unless it would be too large to be restored. */
bool holdings_back_up(struct holdings *holdings, FILE *out);
/* Returns the id, `name` and `date` of the restore that an undo would take back, or NULL. */
json_t *holdings_last_restore(const struct holdings *holdings);
