#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/must.h"
#include "common/sparse.h"
#include "daemon/storage/restore.h"
#include "protocol/message.h"
#include "records/copies.h"
#include "records/ledger.h"
#include "records/restoring.h"

/* A file with this name and an id holds the ledger as it was before that restore. */
#define UNDO_FILE "undo-"
#define UNDO_VERSION 1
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
	json_t *kept;	   /* see restoring.h */
	json_t *undo_file; /* as read, for an undo */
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
	json_decref(restore->undo_file);
	restore->kept = restore->undo_file = NULL;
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
		restoring_undo(restore->kept, records,
			       json_object_get(restore->undo_file, "ledger"));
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

static const char *undo_file_name(int64_t id, char name[NAME_MAX])
{
	snprintf(name, NAME_MAX, UNDO_FILE "%" PRId64 ".json", id);
	return name;
}

static bool prepare_undo(struct restore *restore)
{
	const json_t *last = restoring_last(restore->kept), *ledger;
	char name[NAME_MAX], *text;

	if (json_integer_value(json_object_get(last, "id")) != -restore->id)
		return fail(restore, "that is no longer the last restore; look again at which is");
	text = file_read(restore->folder, undo_file_name(-restore->id, name), RECORDS_LIMIT,
			 &(size_t){ 0 });
	if (!text)
		return fail(restore, "the cabinet cannot read %s: %s; check the SD card", name,
			    strerror(errno));
	restore->undo_file = json_loads(text, 0, NULL);
	free(text);
	ledger = json_object_get(restore->undo_file, "ledger");
	return (json_integer_value(json_object_get(restore->undo_file, "version")) ==
			UNDO_VERSION &&
		ledger && ledger_is_whole(ledger)) ||
	       fail(restore, "the cabinet's %s is damaged; check the SD card", name);
}

static bool write_undo_file(struct restore *restore, const struct records *saved)
{
	json_t *file = json_pack("{si so}", "version", UNDO_VERSION, "ledger",
				 ledger_open(json_object_get(restore->kept, "ledger"), saved));
	char *text = json_dumps(file, JSON_COMPACT), name[NAME_MAX];
	bool written =
		(file_replace(restore->folder, undo_file_name(restore->id, name), text) == 0 &&
		 fsync(restore->folder) == 0) ||
		fail(restore, "the cabinet cannot keep its present books in %s: %s; %s", name,
		     strerror(errno), file_fix(errno));

	free(text);
	json_decref(file);
	return written;
}

/* Tries the restore on a copy, since records that are too large could not be read again. */
static bool result_fits(const struct restore *restore, const struct records *saved)
{
	json_t *kept = json_deep_copy(restore->kept);
	struct records *records = sparse_duplicate(saved, sizeof(*saved));
	bool fits;

	restoring_do(kept, records, &restore->backup, restore->id, true);
	fits = ledger_is_whole(json_object_get(kept, "ledger")) &&
	       json_dumpb(kept, NULL, 0, 0) < RECORDS_LIMIT / 2;
	json_decref(kept);
	free(records);
	return fits;
}

static bool prepare_restore(struct restore *restore, const json_t *result, const char *problem,
			    const struct records *saved)
{
	json_t *head = json_object_get(result, "head");

	restore->bad_backup = flag_of(result, "bad_backup");
	restore->history_changed = flag_of(result, "changed");
	if (!head)
		return fail(restore, "%s", result ? text_of(result, "problem") : problem);
	if (!backup_from_head(head, &restore->backup, restore->problem))
		return false;
	if (!result_fits(restore, saved))
		return fail(restore, "the books would then hold the counts of too many cards; "
				     "restore this backup on a new card");
	return write_undo_file(restore, saved);
}

void restore_prepare(struct restore *restore, const json_t *result, const char *problem,
		     const struct records *saved)
{
	bool done = restore->id < 0 ? prepare_undo(restore)
				    : prepare_restore(restore, result, problem, saved);

	restore->step = done ? STEP_PREPARED : STEP_FAILED;
	eventfd_write(restore->wake_fd, 1);
}

static bool can_be_undone(const json_t *document, int64_t id)
{
	const json_t *step;
	size_t i;

	json_array_foreach(json_object_get(document, "undo"), i, step) {
		if (json_integer_value(json_object_get(step, "id")) == id)
			return true;
	}
	return false;
}

static void remove_old_undo_files(int folder, const json_t *document)
{
	struct dirent **files;
	int count = scandirat(folder, ".", &files, NULL, NULL);

	for (int i = 0; i < count; i++) {
		const char *name = files[i]->d_name;

		if (strncmp(name, UNDO_FILE, strlen(UNDO_FILE)) == 0 &&
		    !can_be_undone(document, strtoll(name + strlen(UNDO_FILE), NULL, 10)))
			unlinkat(folder, name, 0);
		free(files[i]);
	}
	if (count >= 0)
		free((void *)files);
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

int restore_begin(struct restore *restore, const json_t *document)
{
	restore->kept = restoring_kept(document);
	restore->step = STEP_PREPARING;
	return restore->backup_fd;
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
		remove_old_undo_files(restore->folder, document);
		finish(restore, done);
	}
}

const char *restore_after_remake(const struct restore *restore)
{
	return *restore->after_remake ? restore->after_remake : NULL;
}
