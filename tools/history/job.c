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
#include "tools/history/database.h"
#include "tools/history/job.h"

#define PROGRESS_INTERVAL MS(100)

struct job {
	struct database database;
	json_int_t card, restores;
	json_t *days;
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
	filing_follow(&database->history, job->card, job->restores);
	if (old)
		import(database, old);
	json_array_foreach(job->days, i, object) {
		if (day_from_json(object, &day))
			filing_add(&database->history, &day);
	}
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

	job->changed |= filing_restore(&job->database.history, job->restores + 1, day);
	return !job->database.history.error;
}

static json_t *add_backup(struct job *job)
{
	static struct backup backup;
	char problem[PROBLEM_SIZE];
	json_t *result;

	database_begin(&job->database);
	backup_read(ATTACHMENT_FILENO, &backup, add_day, job, problem);
	if (*problem)
		result = json_pack("{so sb}", "problem", json_text(problem), "bad_backup", true);
	else if (database_commit(&job->database))
		result = json_pack("{sO sb}", "head", backup.head, "changed", job->changed);
	else
		result = json_pack("{so}", "problem", json_text(database_problem(&job->database)));
	backup_free(&backup);
	return result;
}

static json_t *work(struct job *job, bool has_backup)
{
	struct database *database = &job->database;
	json_t *answer;

	database_open(database);
	file_days(job);
	answer = json_pack("{so sb}", "problem", json_text(database_problem(database)),
			   "was_damaged", database->was_damaged);
	if (has_backup)
		json_object_set_new(answer, "restore", add_backup(job));
	database_close(database);
	json_object_set_new(answer, "stamp", json_integer(history_stamp(database->folder)));
	return answer;
}

int job_run(const char *path)
{
	struct job job = { .database = { path, .on_progress = show_progress } };
	json_t *request = json_loadf(stdin, 0, NULL), *answer;
	int has_backup, status = EX_DATAERR;

	/* After a crash of simond, this job must not run beside one of the next simond. */
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (show_progress(NULL) == 0 &&
	    json_unpack(request, "{sI sI so sb}", "card", &job.card, "restores", &job.restores,
			"days", &job.days, "has_backup", &has_backup) == 0) {
		answer = work(&job, has_backup);
		json_dumpf(answer, stdout, JSON_COMPACT);
		status = fflush(stdout) == 0 ? EX_OK : EX_IOERR;
		json_decref(answer);
	}
	json_decref(request);
	return status;
}
