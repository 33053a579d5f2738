#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/storage/backup.h"
#include "daemon/storage/days.h"
#include "daemon/storage/file.h"
#include "daemon/storage/restore.h"

#define BEFORE_RESTORE "records.json.before-restore"

static bool write_json(int folder, const char *name, const json_t *document)
{
	char *text = json_dumps(document, JSON_INDENT(2));
	bool done = text && file_update(folder, name, text) >= 0;

	free(text);
	return done;
}

static bool put_in_place(int folder, const json_t *backup, const json_t *old, const char *name)
{
	/* An old backup must not open a lock, arm a room, or put it to sleep. */
	static const char *const present[] = { "latched",  "won",      "arming", "armed_closed",
					       "slept_at", "woken_at", "today" };
	json_t *records = json_object_get(backup, "records");

	for (int i = 0; i < LENGTH(present); i++) {
		json_object_del(records, present[i]);
		json_object_set(records, present[i], json_object_get(old, present[i]));
	}
	return days_file(folder, json_object_get(backup, "days")) >= 0 &&
	       write_json(folder, BEFORE_RESTORE, old) && write_json(folder, name, records) &&
	       fsync(folder) == 0;
}

int restore_begin(int folder, const json_t *old, const char *name)
{
	size_t size;
	char *text = file_read(folder, RESTORE_FILE, HISTORY_LIMIT, &size);
	const char *problem;
	json_t *backup;
	int result;

	if (!text)
		return errno == ENOENT ? 0 : -1;
	backup = json_loadb(text, size, JSON_REJECT_DUPLICATES, NULL);
	problem = backup_problem(backup);
	if (problem) {
		log_line(LOG_WARNING, "a backup was not restored: %s", problem);
		result = file_set_aside(folder, RESTORE_FILE, (char[NAME_MAX]){ 0 });
	} else {
		result = put_in_place(folder, backup, old, name) ? 1 : -1;
	}
	free(text);
	json_decref(backup);
	return result;
}

int restore_end(int folder)
{
	log_line(LOG_NOTICE, "a backup has been restored");
	return renameat(folder, RESTORE_FILE, folder, RESTORED_FILE) < 0 ? -1 : fsync(folder);
}
