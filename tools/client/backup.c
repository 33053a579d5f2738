#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/config/syntax/decode.h"
#include "daemon/storage/backup.h"
#include "daemon/storage/days.h"
#include "daemon/storage/file.h"
#include "daemon/text.h"
#include "tools/client/backup.h"
#include "tools/client/client.h"

/* simond looks every four seconds. */
#define RESTORE_TIMEOUT_TENTHS 300

#define explain(problem, ...) (snprintf(problem, PROBLEM_SIZE, __VA_ARGS__), text_sanitize(problem))

static int open_folder(const json_t *reply, char *problem)
{
	int folder = open(text_of(reply, "folder"), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (!flag_of(reply, "ok"))
		explain(problem, "%s", text_of(reply, "message"));
	else if (folder < 0)
		explain(problem, "cannot open %s: %s; use sudo", text_of(reply, "folder"),
			strerror(errno));
	return folder;
}

static int64_t size_of(const struct day *day)
{
	int64_t size = day->coins + day->minutes_awake + bit_count((uint32_t)day->faults);

	for (int id = 0; id < MAX_GAMES; id++)
		size += day->game[id].plays;
	return size;
}

static const char *id_of(const json_t *day, char text[24])
{
	sprintf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(json_object_get(day, "id")));
	return text;
}

/* A day only grows, so of two with one id the larger is the later. */
static bool gather(json_t *by_id, json_t *object)
{
	char id[24];
	struct day day, other;

	if (!day_from_json(object, &day))
		return false;
	if (!day_from_json(json_object_get(by_id, id_of(object, id)), &other) ||
	    size_of(&other) < size_of(&day))
		json_object_set(by_id, id, object);
	return true;
}

/* Returns how many lines are damaged, or -1. */
static int gather_filed(json_t *by_id, int folder)
{
	size_t size;
	char *text = file_read(folder, DAYS_FILE, HISTORY_LIMIT, &size), *line = text, *end;
	int damaged = 0;

	if (!text)
		return errno == ENOENT ? 0 : -1;
	for (; (end = memchr(line, '\n', size - (size_t)(line - text))); line = end + 1) {
		json_t *object = json_loadb(line, (size_t)(end - line), 0, NULL);

		damaged += !gather(by_id, object);
		json_decref(object);
	}
	free(text);
	return damaged;
}

/* The last day of the run before, which simond may not have filed yet. The caller owns it. */
static json_t *stored_today(int folder)
{
	size_t size;
	char *text = file_read(folder, "records.json", FILE_LIMIT, &size);
	json_t *records = text ? json_loadb(text, size, 0, NULL) : NULL;
	json_t *today = json_incref(json_object_get(records, "today"));

	free(text);
	json_decref(records);
	return today;
}

json_t *backup_make(const json_t *reply, char problem[PROBLEM_SIZE])
{
	int folder = open_folder(reply, problem), damaged;
	json_t *by_id, *today, *days = NULL, *day;
	struct day last;
	const char *id;
	size_t i;

	if (folder < 0)
		return NULL;
	*problem = '\0';
	by_id = json_object();
	today = stored_today(folder);
	damaged = gather_filed(by_id, folder);
	if (damaged < 0)
		explain(problem, "cannot read %s/" DAYS_FILE ": %s; use sudo, or check the SD card",
			text_of(reply, "folder"), strerror(errno));
	else
		days = json_array();
	if (damaged > 0)
		explain(problem,
			"%d damaged lines of %s/" DAYS_FILE " are left out; check the SD card",
			damaged, text_of(reply, "folder"));
	if (day_from_json(today, &last) && day_has_counts(&last))
		gather(by_id, today);
	json_array_foreach(json_object_get(reply, "days"), i, day)
		gather(by_id, day);
	json_object_foreach(by_id, id, day)
		json_array_append(days, day);
	json_decref(today);
	json_decref(by_id);
	close(folder);
	return days ? backup_pack(json_incref(json_object_get(reply, "records")), days) : NULL;
}

static bool no_fewer(const json_t *ours, const json_t *theirs, const char *count)
{
	return number_of(ours, count) >= number_of(theirs, count);
}

static bool totals_cover(const json_t *ours, const json_t *theirs)
{
	const json_t *games = json_object_get(ours, "games"), *score;
	bool covers = no_fewer(ours, theirs, "lifetime_coins");
	const char *name;

	if (!no_fewer(theirs, ours, "clears"))
		return covers;
	json_object_foreach(json_object_get(theirs, "games"), name, score)
		covers &= no_fewer(json_object_get(games, name), score, "plays");
	return covers;
}

bool backup_covers(const json_t *backup, const json_t *other)
{
	json_t *ids = json_object(), *object;
	bool covers =
		totals_cover(json_object_get(backup, "records"), json_object_get(other, "records"));
	struct day day;
	char id[24];
	size_t i;

	json_array_foreach(json_object_get(backup, "days"), i, object)
		json_object_set(ids, id_of(object, id), object);
	json_array_foreach(json_object_get(other, "days"), i, object) {
		if (day_from_json(object, &day) && day_has_counts(&day))
			covers &= json_object_get(ids, id_of(object, id)) != NULL;
	}
	json_decref(ids);
	return covers;
}

json_t *backup_read(const char *path, char problem[PROBLEM_SIZE])
{
	struct diagnostics diagnostics = { .file = path };
	size_t size;
	char *bytes = file_read(AT_FDCWD, path, HISTORY_LIMIT, &size);
	char *text = bytes ? config_decode(bytes, size, &diagnostics) : NULL;
	json_error_t error;
	json_t *backup = text ? json_loads(text, JSON_REJECT_DUPLICATES, &error) : NULL;

	*problem = '\0';
	if (!bytes)
		explain(problem, "%s: cannot read it: %s; name a backup, of at most %d MiB", path,
			strerror(errno), HISTORY_LIMIT >> 20);
	else if (!text)
		explain(problem, "%s", diagnostics.first);
	else if (!backup)
		explain(problem, "%s:%d: it is cut short, or is not JSON; copy the backup again",
			path, error.line);
	else if (backup_problem(backup))
		explain(problem, "%s: %s", path, backup_problem(backup));
	free(bytes);
	free(text);
	if (!*problem)
		return backup;
	json_decref(backup);
	return NULL;
}

static bool is_restored(int folder, const char *text)
{
	size_t size;
	char *mark = file_read(folder, RESTORED_FILE, strlen(text), &size);
	bool same = mark && strcmp(mark, text) == 0;

	free(mark);
	return same;
}

static bool hand_over(int folder, const char *text, char *problem)
{
	if (is_restored(folder, text))
		return true;
	umask(022);
	if (file_update(folder, RESTORE_FILE, text) < 0) {
		explain(problem, "cannot hand the backup to simond: %s; %s", strerror(errno),
			errno == EACCES ? "use sudo" : "check the SD card");
		return false;
	}
	for (int i = 0; i < RESTORE_TIMEOUT_TENTHS && faccessat(folder, RESTORE_FILE, F_OK, 0) == 0;
	     i++)
		usleep(100000);
	unlinkat(folder, RESTORE_FILE, 0);
	explain(problem, "simond did not take the backup; clear its fault E6, and try again");
	return is_restored(folder, text);
}

bool backup_restore(const json_t *reply, const json_t *backup, char problem[PROBLEM_SIZE])
{
	int folder = open_folder(reply, problem);
	char *text = json_dumps(backup, JSON_COMPACT);
	bool done = folder >= 0 && text && hand_over(folder, text, problem);

	if (folder >= 0)
		close(folder);
	free(text);
	return done;
}

void backup_forget_restore(const json_t *reply)
{
	int folder = open_folder(reply, (char[PROBLEM_SIZE]){ 0 });

	if (folder < 0)
		return;
	unlinkat(folder, RESTORED_FILE, 0);
	fsync(folder);
	close(folder);
}
