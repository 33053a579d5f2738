/*
 * A request to restore may take several runs, if simond is slow or the power is cut. So its id
 * comes from a random number in a file, which stays until the backup has been renamed.
 */
#include <inttypes.h>
#include <unistd.h>

#include "common/entropy.h"
#include "common/file.h"
#include "common/hash.h"
#include "records/backup.h"
#include "tools/desk/desk.h"

#define ID_FILE "simon-restore-id.txt"
#define RESTORED "simon-restored.json"

/* Renames a second request, or it would be restored in the next run. */
static bool set_aside(struct desk *desk, const char *name, const char *chosen)
{
	char aside[PATH_MAX];
	bool done = boot_set_aside(&desk->boot, name, "simon-not-restored", aside);
	json_t *note = desk_note(desk, done ? "restore set aside" : "two restores", name, aside);

	json_object_set_new(note, "other", json_string(chosen));
	return done;
}

/* Returns the id of the request, or 0. Another backup under the same name is another request. */
static int64_t request_id(struct desk *desk, int backup)
{
	uint64_t hash = HASH_START;
	char block[BUFSIZ], *saved_id;
	ssize_t got = 0;
	size_t size;

	snprintf(block, sizeof(block), "%" PRId64 "\n", entropy_id());
	if (!boot_has(&desk->boot, ID_FILE))
		boot_write_text(&desk->boot, ID_FILE, block);
	saved_id = file_read(desk->boot.folder, ID_FILE, FILE_LIMIT, &size);
	if (!saved_id)
		return 0;
	hash = hash_add(hash, saved_id, size);
	free(saved_id);
	for (size = 0;
	     size <= BACKUP_LIMIT_MIB << 20 && (got = read(backup, block, sizeof(block))) > 0;
	     size += (size_t)got)
		hash = hash_add(hash, block, (size_t)got);
	return got < 0 ? 0 : (int64_t)(hash >> 12) + 1;
}

static void take_reply(struct desk *desk, const char *name, const json_t *reply)
{
	if (flag_of(reply, "ok")) {
		bool renamed = boot_rename(&desk->boot, name, RESTORED);

		desk_note(desk, renamed ? "restored" : "restored in place", name, NULL);
		if (renamed)
			boot_remove(&desk->boot, ID_FILE);
	} else if (text_is(reply, "error", "ignored") || text_is(reply, "error", "bad backup")) {
		desk_note(desk, "restore refused", name, text_of(reply, "message"));
	} else {
		desk_note(desk, reply ? "restore unfinished" : "restore unanswered", name,
			  text_of(reply, "message"));
	}
}

static void restore(struct desk *desk, const char *name)
{
	int backup = openat(desk->boot.folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	int64_t id = request_id(desk, backup);
	json_t *reply = id && desk_connect(desk) ? client_restore(&desk->client, backup, id) : NULL;

	client_close(&desk->client);
	file_close(backup, 0);
	if (id)
		take_reply(desk, name, reply);
	else
		desk_note(desk, "restore has no id", name, NULL);
	json_decref(reply);
}

void desk_restore(struct desk *desk)
{
	/* Windows hides a name's ending, so an owner who types one gets it twice. */
	static const char *const names[] = { "simon-restore.json", "simon-restore.json.json",
					     "simon-restore.json.txt" };
	const char *chosen = NULL;

	for (int i = 0; i < LENGTH(names); i++) {
		if (!boot_has(&desk->boot, names[i]))
			continue;
		if (chosen && !set_aside(desk, names[i], chosen))
			return;
		chosen = chosen ? chosen : names[i];
	}
	if (chosen)
		restore(desk, chosen);
	else if (boot_has(&desk->boot, ID_FILE))
		boot_remove(&desk->boot, ID_FILE);
}
