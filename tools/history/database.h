/* The file history.db, for one job: making it, checking it, and setting it aside if it is damaged.
 */
#pragma once

#include "records/backup.h"
#include "records/history.h"

/* Set `path` and `on_progress`, and zero the rest. */
struct database {
	const char *path;		  /* of the state folder */
	int (*on_progress)(void *unused); /* a result other than 0 interrupts the work */
	int folder;
	struct history_db history;
	bool was_damaged;
	char problem[PROBLEM_SIZE];
};

void database_open(struct database *database);
/* Takes back whatever has not been committed. */
void database_close(struct database *database);
void database_begin(struct database *database);
bool database_commit(struct database *database);
/* Notes that `what` has failed with errno. Nothing is committed after that. */
void database_fail(struct database *database, const char *what);
/* Returns "cause; fix" for the first failure, or "". */
const char *database_problem(struct database *database);
