#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/must.h"
#include "daemon/storage/restore.h"
#include "records/copies.h"
#include "records/days.h"

/* The new history has this name, followed by the id. */
#define STAGED DAYS_FILE ".restore-"
#define OLD_RECORDS RECORDS_FILE ".before-restore"
/* A restore leaves this much space free, for saving the records. */
#define RESERVE (256 << 10)
/* When the card image has made the partition again, it leaves this link to the card's backup. */
#define REMADE "remade"
#define REMADE_ID 1

/* Beside each step is the thread that moves on from it. Only that thread writes to the struct. */
enum step {
	STEP_IDLE,	/* the loop */
	STEP_REQUESTED, /* the storage thread */
	STEP_STAGING,	/* the restore's thread */
	STEP_FAILED,	/* the storage thread, to STEP_IDLE */
	STEP_STAGED,	/* the loop */
	STEP_TAKEN,	/* the storage thread, to STEP_IDLE */
};

struct restore {
	_Atomic enum step step;
	atomic_bool cancelled;
	int wake_fd;

	int64_t id;
	int backup, folder, staged; /* descriptors */
	struct day_reader *history;
	struct records records;
	bool bad_backup;
	char problem[PROBLEM_SIZE];

	/* Used only by the storage thread */
	pthread_t thread;
	bool has_thread, remade;
	char after_remake[PROBLEM_SIZE];
};

struct restore *restore_create(int wake_fd)
{
	struct restore *restore = must_alloc(sizeof(*restore));

	restore->wake_fd = wake_fd;
	restore->backup = -1;
	return restore;
}

void restore_destroy(struct restore *restore)
{
	file_close(restore->backup, 0);
	free(restore);
}

bool restore_is_busy(const struct restore *restore)
{
	return restore->step != STEP_IDLE;
}

void restore_request(struct restore *restore, int64_t id, int fd, const struct records *records)
{
	if (restore_is_busy(restore) || records_have_restore(records, id)) {
		file_close(fd, 0);
		return;
	}
	restore->id = id;
	restore->backup = fd;
	restore->bad_backup = false;
	restore->step = STEP_REQUESTED;
}

const struct records *restore_take(struct restore *restore)
{
	if (restore->step != STEP_STAGED)
		return NULL;
	restore->records.restore_id[0] = restore->id;
	restore->step = STEP_TAKEN;
	return &restore->records;
}

enum restore_result restore_result(const struct restore *restore, int64_t id,
				   const struct records *records, const char **problem)
{
	bool busy = restore_is_busy(restore);

	*problem = "the restore is still being carried out; wait, and see whether E6 shows";
	if (busy && id == restore->id)
		return RESTORE_UNFINISHED;
	if (records_have_restore(records, id))
		return RESTORE_DONE;
	*problem = busy ? "another restore is being carried out; try again when it has finished"
			: "no such restore has been carried out lately; send the backup again";
	if (id != restore->id)
		return RESTORE_REFUSED;
	*problem = restore->problem;
	return restore->bad_backup ? RESTORE_BAD_BACKUP : RESTORE_REFUSED;
}

/* Explains errno as the cause of a refusal, and returns false. */
static bool fail(struct restore *restore, const char *what)
{
	snprintf(restore->problem, PROBLEM_SIZE, "the cabinet cannot %s: %s; %s", what,
		 strerror(errno), file_fix(errno));
	return false;
}

static bool has_room(const struct restore *restore, int history)
{
	off_t backup_size = MIN(lseek(restore->backup, 0, SEEK_END), BACKUP_LIMIT_MIB << 20);
	off_t needed = MAX(backup_size, 0) + MAX(lseek(history, 0, SEEK_END), 0) + RESERVE;
	struct statvfs disk;

	if (fstatvfs(restore->folder, &disk) < 0)
		return false;
	errno = ENOSPC;
	return (uint64_t)disk.f_bavail * disk.f_frsize >= (uint64_t)needed;
}

/* Copies the history byte for byte, so that even its damaged lines are kept. */
static bool copy_history(struct restore *restore)
{
	int history = openat(restore->folder, DAYS_FILE, O_RDONLY | O_CLOEXEC);
	ssize_t sent = (history >= 0 || errno == ENOENT) && has_room(restore, history) ? 1 : -1;
	off_t offset = 0;

	while (history >= 0 && sent > 0)
		sent = sendfile(restore->staged, history, &offset, 1 << 20);
	return file_close(history, (int)sent) >= 0 &&
	       fcntl(restore->staged, F_SETFL, O_APPEND) == 0 && days_mend(restore->staged) >= 0;
}

static bool add_day(void *context, const struct day *day)
{
	struct restore *restore = context;
	json_t *object = day_reader_has(restore->history, day) ? NULL : day_to_json(day);
	bool done = !object || days_append(restore->staged, object) == 0;

	json_decref(object);
	return done && !restore->cancelled;
}

static bool stage_history(struct restore *restore)
{
	char name[NAME_MAX];

	snprintf(name, sizeof(name), STAGED "%" PRId64, restore->id);
	restore->staged = openat(restore->folder, name,
				 O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);
	if (restore->staged < 0 || !copy_history(restore) ||
	    !(restore->history = day_reader_open(restore->folder, NULL, &(int){ 0 })))
		return fail(restore, "copy its daily history");
	if (backup_read(restore->backup, &restore->records, add_day, restore, restore->problem) &&
	    fsync(restore->staged) == 0)
		return true;
	restore->bad_backup = *restore->problem;
	return !restore->bad_backup && fail(restore, "store the backup's daily history");
}

static bool keep_old_records(struct restore *restore)
{
	int folder = restore->folder;
	char *text = file_read(folder, RECORDS_FILE, RECORDS_LIMIT, &(size_t){ 0 });
	bool done = text && (file_set_aside(folder, OLD_RECORDS, ".old") == 0 || errno == ENOENT) &&
		    file_replace(folder, OLD_RECORDS, text) == 0 && fsync(folder) == 0;

	free(text);
	return done || fail(restore, "keep its present records");
}

static void *stage(void *argument)
{
	struct restore *restore = argument;
	bool done = stage_history(restore) && keep_old_records(restore);

	day_reader_close(restore->history);
	restore->history = NULL;
	file_close(restore->staged, 0);
	restore->step = done ? STEP_STAGED : STEP_FAILED;
	eventfd_write(restore->wake_fd, 1);
	return NULL;
}

/* Puts a staged history in place if `saved` list its id, and otherwise deletes it. */
static int settle(int folder, const struct records *saved)
{
	struct dirent **files;
	int count = scandirat(folder, ".", &files, NULL, NULL), result = count < 0 ? -1 : 0;

	for (int i = 0; i < count; i++) {
		const char *name = files[i]->d_name;
		bool staged = strncmp(name, STAGED, strlen(STAGED)) == 0;

		if (staged && saved &&
		    records_have_restore(saved, strtoll(name + strlen(STAGED), NULL, 10)))
			result |= renameat(folder, name, folder, DAYS_FILE);
		else if (staged)
			unlinkat(folder, name, 0);
		free(files[i]);
	}
	if (count >= 0)
		free((void *)files);
	return result;
}

static void join(struct restore *restore)
{
	if (restore->has_thread)
		pthread_join(restore->thread, NULL);
	restore->has_thread = false;
}

static void finish(struct restore *restore, bool done)
{
	join(restore);
	restore->backup = file_close(restore->backup, -1);
	if (done)
		log_line(LOG_NOTICE, "a backup has been restored");
	else
		log_line(LOG_WARNING, "a backup was not restored: %s", restore->problem);
	if (restore->remade) {
		snprintf(restore->after_remake, PROBLEM_SIZE, "%s%.400s",
			 done ? "They are now those of simon-backup.json, which may be an hour old"
			      : "All of them are lost, since simon-backup.json was not restored: ",
			 done ? "" : restore->problem);
		unlinkat(restore->folder, REMADE, 0);
	}
	restore->remade = false;
	restore->step = STEP_IDLE;
}

int restore_recover(struct restore *restore, int folder, const struct records *loaded)
{
	if (settle(folder, loaded) < 0)
		return -1;
	restore->folder = folder;
	restore->remade = fstatat(folder, REMADE, &(struct stat){ 0 }, AT_SYMLINK_NOFOLLOW) == 0;
	if (!restore->remade)
		return 0;
	strcpy(restore->after_remake, "They are being restored from simon-backup.json");
	restore_request(restore, REMADE_ID, openat(folder, REMADE, O_RDONLY | O_CLOEXEC), loaded);
	if (!restore_is_busy(restore) || restore->backup < 0) {
		strcpy(restore->problem, "the card has no such file");
		finish(restore, !restore_is_busy(restore));
	}
	return 0;
}

static void start(struct restore *restore, const struct records *saved)
{
	strcpy(restore->problem, "the cabinet cannot save its records; clear its fault E6 first");
	restore->step = STEP_STAGING;
	restore->has_thread = saved && pthread_create(&restore->thread, NULL, stage, restore) == 0;
	if (!restore->has_thread)
		finish(restore, false);
}

int restore_advance(struct restore *restore, int folder, const struct records *saved)
{
	enum step step = restore->step;

	if (step == STEP_REQUESTED) {
		start(restore, saved);
	} else if (step == STEP_FAILED) {
		settle(folder, NULL);
		finish(restore, false);
	} else if (step == STEP_TAKEN && saved && records_have_restore(saved, restore->id)) {
		if (settle(folder, saved) < 0 || fsync(folder) < 0)
			return -1;
		finish(restore, true);
	}
	return 0;
}

const char *restore_after_remake(const struct restore *restore)
{
	return *restore->after_remake ? restore->after_remake : NULL;
}

void restore_cancel(struct restore *restore)
{
	restore->cancelled = true;
	join(restore);
	if (restore->step == STEP_STAGED || restore->step == STEP_FAILED)
		settle(restore->folder, NULL);
}
