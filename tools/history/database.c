#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/must.h"
#include "records/filing.h"
#include "tools/history/database.h"

#define JOURNAL HISTORY_FILE "-journal"
#define NEW_FILE HISTORY_FILE ".new"
/* The history leaves this much space free, for saving the records. */
#define RESERVE (512 << 10)
#define PAGE_SIZE 4096
#define STEPS_A_CALLBACK 1000

void database_fail(struct database *database, const char *what)
{
	if (!database->history.error)
		snprintf(database->problem, PROBLEM_SIZE, "cannot %s in %.200s: %s; %s", what,
			 database->path, strerror(errno), file_fix(errno));
	history_check(&database->history, SQLITE_ABORT);
}

const char *database_problem(struct database *database)
{
	const struct history_db *history = &database->history;

	if (history->error == SQLITE_FORMAT)
		snprintf(database->problem, PROBLEM_SIZE,
			 "a newer simond wrote %.200s/" HISTORY_FILE ", so it is left alone; "
			 "upgrade again, or move it away",
			 database->path);
	else if (history->error && !*database->problem)
		snprintf(database->problem, PROBLEM_SIZE,
			 "cannot write the daily history to %.200s/" HISTORY_FILE ": %s; %s",
			 database->path, history_cause(history),
			 file_fix(history->error == SQLITE_FULL ? ENOSPC : history->system_error));
	return database->problem;
}

static void open_file(struct database *database, const char *name, int flags)
{
	char *path = must_format("%s/%s", database->path, name);

	history_open(&database->history, path, SQLITE_OPEN_READWRITE | flags);
	free(path);
	if (!database->history.error)
		sqlite3_progress_handler(database->history.db, STEPS_A_CALLBACK,
					 database->on_progress, NULL);
}

/* The file gets its name only when it is whole, so one that is empty has been damaged. */
static void create(struct database *database)
{
	unlinkat(database->folder, NEW_FILE, 0);
	unlinkat(database->folder, JOURNAL, 0);
	open_file(database, NEW_FILE, SQLITE_OPEN_CREATE);
	history_run(&database->history, "PRAGMA journal_mode = MEMORY; BEGIN");
	filing_create(&database->history);
	history_run(&database->history, "COMMIT");
	history_close(&database->history);
	if (!database->history.error &&
	    renameat(database->folder, NEW_FILE, database->folder, HISTORY_FILE) < 0)
		database_fail(database, "make " HISTORY_FILE);
	if (database->history.error)
		unlinkat(database->folder, NEW_FILE, 0);
}

static void open_and_check(struct database *database)
{
	struct history_db *history = &database->history;
	int64_t version;

	if (faccessat(database->folder, HISTORY_FILE, F_OK, 0) < 0 && errno == ENOENT)
		create(database);
	open_file(database, HISTORY_FILE, 0);
	/* With less than EXTRA, a power cut may bring the journal back, and take back a commit. */
	history_run(history, "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");
	version = history_number(history, HISTORY_QUERY(history, "PRAGMA user_version", 0));
	if (version > HISTORY_VERSION)
		history_check(history, SQLITE_FORMAT);
	if (!history_number(history, HISTORY_QUERY(history,
						   "SELECT integrity_check = 'ok'"
						   " FROM summary, pragma_integrity_check",
						   0)))
		history_check(history, SQLITE_CORRUPT);
}

/* SQLite reports some failed reads as damage, so the file must fail the check twice. */
void database_open(struct database *database)
{
	database->folder = open(database->path, O_RDONLY | O_DIRECTORY);
	if (database->folder < 0)
		database_fail(database, "open the daily history");
	for (int attempt = 0; attempt < 2; attempt++) {
		open_and_check(database);
		if (!history_is_damaged(&database->history))
			return;
		history_close(&database->history);
		database->history.error = 0;
	}
	if (file_set_aside(database->folder, HISTORY_FILE, ".bad") < 0) {
		database_fail(database, "set the damaged " HISTORY_FILE " aside");
		return;
	}
	log_line(LOG_WARNING, HISTORY_FILE " was damaged, and was set aside with the ending .bad");
	database->was_damaged = true;
	open_and_check(database);
}

void database_close(struct database *database)
{
	history_close(&database->history);
}

/* Limits the file's growth, so that the history cannot fill the disk. */
void database_begin(struct database *database)
{
	struct history_db *history = &database->history;
	int64_t pages = history_number(history, HISTORY_QUERY(history, "PRAGMA page_count", 0));
	int64_t free_pages;
	struct statvfs disk;
	char *sql;

	if (fstatvfs(database->folder, &disk) < 0) {
		database_fail(database, "find the free space");
		return;
	}
	free_pages = ((int64_t)disk.f_bavail * (int64_t)disk.f_frsize - RESERVE) / PAGE_SIZE;
	sql = must_format("PRAGMA max_page_count = %" PRId64 "; BEGIN IMMEDIATE",
			  MIN(pages + MAX(free_pages, 0), INT32_MAX));
	history_run(history, sql);
	free(sql);
}

bool database_commit(struct database *database)
{
	filing_finish(&database->history);
	history_run(&database->history, "COMMIT");
	return !database->history.error;
}
