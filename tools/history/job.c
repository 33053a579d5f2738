#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/program.h"
#include "protocol/message.h"
#include "records/filing.h"
#include "records/ledger.h"
#include "records/records.h"
#include "records/restoring.h"
#include "records/undo-file.h"
#include "tools/history/database.h"
#include "tools/history/job.h"

#define PROGRESS_INTERVAL MS(100)

struct job {
	struct database database;
	json_t *document;
	struct records records;
	json_int_t restore;
	bool changed; /* by the backup */
};

/* Returns -1 if simond no longer listens. */
static int show_progress(void *unused)
{
	static usec_t due;

	if (clock_now() < due)
		return 0;
	due = clock_now() + PROGRESS_INTERVAL;
	return write(STDOUT_FILENO, "\n", 1) == 1 ? 0 : -1;
}

static void import(struct database *database, FILE *file)
{
	filing_import(&database->history, file);
	if (ferror(file))
		database_fail(database, "read " OLD_HISTORY_FILE);
}

/* An import that a power cut interrupts is simply done again, since no day is stored twice. */
static void file_days(struct job *job)
{
	struct database *database = &job->database;
	int fd = openat(database->folder, OLD_HISTORY_FILE, O_RDONLY | O_NONBLOCK);
	FILE *old = fd < 0 ? NULL : fdopen(fd, "r");
	const json_t *object;
	struct day day;
	size_t i;

	if (!old && errno != ENOENT)
		database_fail(database, "read " OLD_HISTORY_FILE);
	database_begin(database);
	filing_follow(&database->history, &job->records);
	if (old)
		import(database, old);
	json_array_foreach(json_object_get(job->document, "unfiled"), i, object) {
		if (day_from_json(object, &day))
			filing_add(&database->history, &day);
	}
	/* A backup may hold an earlier version of today, which must not pass for a new day. */
	if (job->restore && day_from_json(json_object_get(job->document, "today"), &day))
		filing_add(&database->history, &day);
	if (database_commit(database) && old &&
	    (file_set_aside(database->folder, OLD_HISTORY_FILE, ".imported") < 0 ||
	     fsync(database->folder) < 0))
		database_fail(database, "rename " OLD_HISTORY_FILE);
	if (old)
		fclose(old);
}

static bool add_day(void *context, const struct day *day)
{
	struct job *job = context;

	job->changed |= filing_restore(&job->database.history, &job->records, day);
	return !job->database.history.error;
}

/* Commits the backup's days, unless the restore must be refused. Returns "cause; fix", or "". */
static const char *commit_backup(struct job *job, const struct backup *backup)
{
	struct database *database = &job->database;
	const json_t *ledger = json_object_get(job->document, "ledger");

	if (!database->history.error && !restoring_fits(job->document, &job->records, backup))
		return "the books would then hold the counts of too many cards; restore this "
		       "backup on "
		       "a new card";
	if (!database->history.error &&
	    undo_file_write(database->folder, job->restore, ledger_open(ledger, &job->records)) < 0)
		database_fail(database, "keep the present books");
	database_commit(database);
	return database_problem(database);
}

static json_t *add_backup(struct job *job)
{
	static struct backup backup;
	char unreadable[PROBLEM_SIZE];
	const char *problem;
	json_t *result;

	database_begin(&job->database);
	backup_read(ATTACHMENT_FILENO, &backup, add_day, job, unreadable);
	problem = *unreadable ? unreadable : commit_backup(job, &backup);
	result = *problem ? json_pack("{so sb}", "problem", json_text(problem), "bad_backup",
				      *unreadable != 0)
			  : json_pack("{sO sb}", "head", backup.head, "changed", job->changed);
	backup_free(&backup);
	return result;
}

/* Takes over `value`. */
static void answer(const char *name, json_t *value)
{
	json_t *line = json_pack("{so}", name, value);

	json_dumpf(line, stdout, JSON_COMPACT);
	putchar('\n');
	fflush(stdout);
	json_decref(line);
}

static void work(struct job *job)
{
	struct database *database = &job->database;

	database_open(database);
	answer("was_damaged", json_boolean(database->was_damaged));
	file_days(job);
	answer("problem", json_text(database_problem(database)));
	if (job->restore > 0)
		answer("restore", add_backup(job));
	database_close(database);
	answer("stamp", json_integer(history_stamp(database->folder)));
}

int job_run(const char *path)
{
	static struct job job;
	json_t *request = json_loadf(stdin, 0, NULL);
	bool may_work;

	job.database = (struct database){ path, .on_progress = show_progress };
	/* After a crash of simond, this job must not run beside one of the next simond. */
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	may_work = show_progress(NULL) == 0 &&
		   json_unpack(request, "{so sI}", "saved", &job.document, "restore",
			       &job.restore) == 0 &&
		   records_from_json(job.document, &job.records) == RECORDS_READY;
	if (may_work)
		work(&job);
	json_decref(request);
	return may_work ? EX_OK : EX_DATAERR;
}
