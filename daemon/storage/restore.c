#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/must.h"
#include "daemon/storage/restore.h"
#include "protocol/message.h"
#include "records/restoring.h"
#include "records/undo-file.h"

/* When the card image has made the partition again, it leaves this link to the card's backup. */
#define REMADE "remade"
#define REMADE_ID 1

/* Beside each step is the thread that moves on from it. Only that thread writes to the struct. */
enum step {
	STEP_IDLE,	/* the loop */
	STEP_REQUESTED, /* the storage thread */
	STEP_PREPARING, /* the storage thread, when the job on the history ends */
	STEP_FAILED,	/* the storage thread, to STEP_IDLE */
	STEP_PREPARED,	/* the loop */
	STEP_APPLIED,	/* the storage thread, to STEP_IDLE */
};

struct restore {
	_Atomic enum step step;
	int wake_fd;

	int64_t id;
	int backup_fd;
	json_t *kept;	    /* see restoring.h */
	json_t *old_ledger; /* for an undo */
	struct backup backup;
	bool history_changed, bad_backup;
	char problem[PROBLEM_SIZE];

	/* Used only by the storage thread */
	int folder;
	bool remade;
	char after_remake[PROBLEM_SIZE];
};

struct restore *restore_create(int wake_fd)
{
	struct restore *restore = must_alloc(sizeof(*restore));

	restore->wake_fd = wake_fd;
	restore->backup_fd = -1;
	return restore;
}

static void release(struct restore *restore)
{
	restore->backup_fd = file_close(restore->backup_fd, -1);
	backup_free(&restore->backup);
	json_decref(restore->kept);
	json_decref(restore->old_ledger);
	restore->kept = restore->old_ledger = NULL;
}

void restore_destroy(struct restore *restore)
{
	release(restore);
	free(restore);
}

bool restore_is_busy(const struct restore *restore)
{
	return restore->step != STEP_IDLE;
}

bool restore_is_requested(const struct restore *restore)
{
	return restore->step == STEP_REQUESTED;
}

bool restore_is_prepared(const struct restore *restore)
{
	return restore->step == STEP_PREPARED;
}

/* A restore that has been undone was done, even if its own id has left the list. */
static bool is_done(const struct records *records, int64_t id)
{
	return records_have_restore(records, id) || records_have_restore(records, -llabs(id));
}

void restore_request(struct restore *restore, int64_t id, int fd, const struct records *records)
{
	if (restore_is_busy(restore) || is_done(records, id)) {
		file_close(fd, 0);
		return;
	}
	restore->id = id;
	restore->backup_fd = fd;
	restore->bad_backup = restore->history_changed = false;
	restore->step = STEP_REQUESTED;
}

void restore_apply(struct restore *restore, struct records *records)
{
	if (restore->id < 0)
		restoring_undo(restore->kept, records, restore->old_ledger);
	else
		restoring_do(restore->kept, records, &restore->backup, restore->id,
			     restore->history_changed);
	records_note_restore(records, restore->id);
	restore->step = STEP_APPLIED;
}

enum restore_result restore_result(const struct restore *restore, int64_t id,
				   const struct records *records, const char **problem)
{
	bool busy = restore_is_busy(restore);

	*problem = "that is still being carried out; wait, and see whether E6 shows";
	if (busy && id == restore->id)
		return RESTORE_UNFINISHED;
	if (is_done(records, id))
		return RESTORE_DONE;
	*problem = busy ? "another restore is being carried out; try again when it has finished"
			: "no such restore has been carried out lately; send the backup again";
	if (!busy && id < 0)
		*problem = "that restore has not been undone lately; ask for the undo again";
	if (busy || id != restore->id)
		return RESTORE_REFUSED;
	*problem = restore->problem;
	return restore->bad_backup ? RESTORE_BAD_BACKUP : RESTORE_REFUSED;
}

#define fail(restore, ...) (snprintf((restore)->problem, PROBLEM_SIZE, __VA_ARGS__), false)

static bool prepare_undo(struct restore *restore)
{
	const json_t *last = restoring_last(restore->kept);

	if (json_integer_value(json_object_get(last, "id")) != -restore->id)
		return fail(restore, "that is no longer the last restore; look again at which is");
	restore->old_ledger = undo_file_read(restore->folder, -restore->id, restore->problem);
	return restore->old_ledger;
}

static bool prepare_restore(struct restore *restore, const json_t *result, const char *problem)
{
	json_t *head = json_object_get(result, "head");

	restore->bad_backup = flag_of(result, "bad_backup");
	restore->history_changed = flag_of(result, "changed");
	if (!head)
		return fail(restore, "%s", result ? text_of(result, "problem") : problem);
	return backup_from_head(head, &restore->backup, restore->problem);
}

void restore_prepare(struct restore *restore, const json_t *result, const char *problem)
{
	bool done;

	/* Nobody is there to ask for the card's own backup again, so it is not given up. */
	if (restore->remade && !result) {
		restore->step = STEP_REQUESTED;
		return;
	}
	done = restore->id < 0 ? prepare_undo(restore) : prepare_restore(restore, result, problem);
	restore->step = done ? STEP_PREPARED : STEP_FAILED;
	eventfd_write(restore->wake_fd, 1);
}

static void finish(struct restore *restore, bool done)
{
	const char *what = restore->id < 0 ? "a restore" : "a backup";
	const char *how = restore->id < 0 ? "undone" : "restored";

	release(restore);
	if (done)
		log_line(LOG_NOTICE, "%s has been %s", what, how);
	else
		log_line(LOG_WARNING, "%s was not %s: %s", what, how, restore->problem);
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

void restore_recover(struct restore *restore, int folder, const struct records *loaded)
{
	restore->folder = folder;
	restore->remade = fstatat(folder, REMADE, &(struct stat){ 0 }, AT_SYMLINK_NOFOLLOW) == 0;
	if (!restore->remade)
		return;
	strcpy(restore->after_remake, "They are being restored from simon-backup.json");
	restore_request(restore, REMADE_ID, openat(folder, REMADE, O_RDONLY | O_CLOEXEC), loaded);
	if (!restore_is_busy(restore) || restore->backup_fd < 0) {
		strcpy(restore->problem, "the card has no such file");
		finish(restore, !restore_is_busy(restore));
	}
}

int64_t restore_begin(struct restore *restore, const json_t *document, int *backup_fd)
{
	json_decref(restore->kept);
	restore->kept = restoring_kept(document);
	restore->step = STEP_PREPARING;
	*backup_fd = restore->backup_fd;
	return restore->id;
}

static bool is_applied_to(const struct restore *restore, const struct records *records)
{
	return restore->step == STEP_APPLIED && records && records->restore_id[0] == restore->id;
}

void restore_before_save(struct restore *restore, json_t *document, const struct records *records)
{
	if (is_applied_to(restore, records))
		json_object_update(document, restore->kept);
}

void restore_after_save(struct restore *restore, const json_t *document,
			const struct records *saved)
{
	bool done = is_applied_to(restore, saved);

	if (restore->step == STEP_REQUESTED && !saved) {
		strcpy(restore->problem,
		       "the cabinet cannot save its records; clear its fault E6 first");
		finish(restore, false);
	} else if (done || restore->step == STEP_FAILED) {
		undo_files_remove_old(restore->folder, document);
		finish(restore, done);
	}
}

const char *restore_after_remake(const struct restore *restore)
{
	return *restore->after_remake ? restore->after_remake : NULL;
}
