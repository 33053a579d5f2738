#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/runtime/device.h"
#include "common/file.h"
#include "common/hash.h"
#include "common/must.h"
#include "common/sparse.h"
#include "daemon/storage/archive.h"
#include "daemon/storage/database.h"
#include "records/days.h"
#include "records/filing.h"

/* A job that makes no progress for this long has hung. */
#define PATIENCE SECONDS(6)

struct archive {
	const char *path;
	struct restore *restore;
	int ended_fd;
	pthread_t thread;
	bool has_thread;
	usec_t retry_at, progress_at;
	unsigned progress_seen;
	char problem[PROBLEM_SIZE];
	bool was_damaged;
	int64_t restores_when_damaged;

	/* These belong to the job's thread while it runs. */
	struct database database;
	struct records records;
	json_t *days;
	size_t unfiled;	       /* how many of those days came from that list */
	bool prepares_restore; /* or an undo */
	char filing_problem[PROBLEM_SIZE];
	uint64_t files_seen; /* describe_files(), at the end of the last job */
};

struct archive *archive_create(const char *path, struct restore *restore)
{
	struct archive *archive = must_alloc(sizeof(*archive));

	archive->path = path;
	archive->restore = restore;
	archive->ended_fd = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
	return archive;
}

void archive_destroy(struct archive *archive)
{
	archive->database.cancelled = true;
	if (archive->has_thread)
		pthread_join(archive->thread, NULL);
	json_decref(archive->days);
	close(archive->ended_fd);
	free(archive);
}

int archive_fd(const struct archive *archive)
{
	return archive->ended_fd;
}

bool archive_is_busy(const struct archive *archive)
{
	return archive->has_thread;
}

/* Returns a number that changes if anyone changes the history's files. It is 0 if there are none.
 */
static uint64_t describe_files(int folder)
{
	static const char *const names[] = { HISTORY_FILE, OLD_HISTORY_FILE };
	uint64_t hash = 0;
	struct stat status;

	for (int i = 0; i < LENGTH(names); i++) {
		if (fstatat(folder, names[i], &status, 0) == 0)
			hash = hash_add(hash + HASH_START, (const char *)&status.st_ctim,
					sizeof(status.st_ctim));
	}
	return hash;
}

static void import(struct database *database, FILE *file)
{
	filing_import(&database->history, file);
	if (ferror(file))
		database_fail(database, "read " OLD_HISTORY_FILE);
}

/* An import that a power cut interrupts is simply done again, since no day is stored twice. */
static void file_days(struct archive *archive)
{
	struct database *database = &archive->database;
	int fd = openat(database->folder, OLD_HISTORY_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	FILE *old = fd < 0 ? NULL : fdopen(fd, "r");
	const json_t *object;
	struct day day;
	size_t i;

	if (!old && errno != ENOENT)
		database_fail(database, "read " OLD_HISTORY_FILE);
	database_begin(database);
	filing_follow(&database->history, &archive->records);
	if (old)
		import(database, old);
	json_array_foreach(archive->days, i, object) {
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

static void *run_job(void *argument)
{
	struct archive *archive = argument;
	struct database *database = &archive->database;

	pthread_setname_np(pthread_self(), "history");
	database_open(database);
	file_days(archive);
	strcpy(archive->filing_problem, database_problem(database));
	if (archive->prepares_restore)
		restore_prepare(archive->restore, database, &archive->records);
	database_close(database);
	archive->files_seen = describe_files(database->folder);
	eventfd_write(archive->ended_fd, 1);
	return NULL;
}

static bool is_due(const struct archive *archive, int folder, const json_t *document, usec_t now)
{
	if (restore_is_busy(archive->restore))
		return restore_is_requested(archive->restore);
	if (*archive->problem)
		return now >= archive->retry_at;
	/* After a restore, the history must follow what has become of it. */
	return archive->prepares_restore || json_array_size(json_object_get(document, "unfiled")) ||
	       describe_files(folder) != archive->files_seen;
}

void archive_start_job(struct archive *archive, int folder, const json_t *document,
		       const struct records *records, usec_t now)
{
	if (archive->has_thread || !is_due(archive, folder, document, now))
		return;
	archive->database = (struct database){ archive->path, folder };
	sparse_copy(&archive->records, records, sizeof(*records));
	json_decref(archive->days);
	archive->days = json_deep_copy(json_object_get(document, "unfiled"));
	archive->unfiled = json_array_size(archive->days);
	archive->prepares_restore = restore_is_requested(archive->restore);
	/* A backup may hold an earlier version of today, which must not pass for a new day. */
	if (archive->prepares_restore) {
		json_array_append_new(archive->days,
				      json_deep_copy(json_object_get(document, "today")));
		restore_begin(archive->restore, document);
	}
	archive->progress_at = now;
	archive->has_thread = pthread_create(&archive->thread, NULL, run_job, archive) == 0;
	must(archive->has_thread ? 0 : -1, "pthread_create");
}

bool archive_end_job(struct archive *archive, json_t *document, usec_t now)
{
	const struct database *database = &archive->database;

	if (!archive->has_thread || eventfd_read(archive->ended_fd, &(eventfd_t){ 0 }) < 0)
		return false;
	pthread_join(archive->thread, NULL);
	archive->has_thread = false;
	strcpy(archive->problem, archive->filing_problem);
	archive->retry_at = now + DEVICE_CHECK - MS(1);
	if (database->was_damaged) {
		archive->was_damaged = true;
		archive->restores_when_damaged = archive->records.restores;
	}
	for (size_t i = 0; !*archive->problem && i < archive->unfiled; i++)
		json_array_remove(json_object_get(document, "unfiled"), 0);
	return true;
}

const char *archive_problem(struct archive *archive, const struct records *records, usec_t now)
{
	unsigned progress = archive->database.progress;

	if (progress != archive->progress_seen)
		archive->progress_at = now;
	archive->progress_seen = progress;
	if (archive->has_thread && now - archive->progress_at > PATIENCE)
		return "the disk has stopped answering for the daily history; check or replace the "
		       "SD card";
	if (*archive->problem)
		return archive->problem;
	archive->was_damaged &= records->restores <= archive->restores_when_damaged;
	return archive->was_damaged
		       ? "the daily history was damaged, and has begun again. The books "
			 "and scores are whole. Restore a backup to bring its days back, "
			 "or restart to clear this"
		       : NULL;
}
