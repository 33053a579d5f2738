#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/storage/days.h"
#include "daemon/storage/file.h"
#include "daemon/storage/folder.h"
#include "daemon/storage/restore.h"
#include "daemon/storage/saver.h"
#include "daemon/storage/snapshot.h"

/* A train of coins costs the SD card one or two writes, and not one each. */
#define REST MS(500)
#define COPIES 2
/* The card image leaves this, for one boot, when it has had to make the partition again. */
#define REMADE "remade"

/* In the order in which they are written, so the first is never the older. */
static const char *const names[COPIES] = { "records.json", "records.json.copy" };

struct saver {
	struct folder folder;
	struct saver_finding finding;
	json_t *document;	     /* as last read, so that fields unknown here are kept */
	struct stored_records known; /* as last read or written */
	struct stored_records tried; /* as last written, or perhaps not */
	bool known_here;	     /* `known` is of this folder */
	bool unsynced;
	bool began_empty, covered_began_empty; /* the folder, and the one before it */
	int64_t filed_before; /* the id of the day before which all of ours are filed, or 0 */
	char lost[NAME_MAX];  /* where records went that had no whole copy */
	usec_t rest_until;
	bool sound; /* as last found */
};

static const char *path_of(const struct device *device)
{
	return ((const struct saver_settings *)device->settings)->folder;
}

/* `what` has failed with errno. */
static int refused(struct device *device, const char *what)
{
	const char *fix = "check that simond's user may use it, and check the SD card";

	if (errno == ENOSPC || errno == EDQUOT)
		fix = "free some space";
	else if (errno == EROFS)
		fix = "mount it read-write; if it turned read-only by itself, replace the SD card";
	return device_fail(device, "cannot %s in %.200s: %s; %s", what, path_of(device),
			   strerror(errno), fix);
}

static int find_folder(struct device *device)
{
	struct saver *saver = device->state;
	enum folder_result result = folder_follow(&saver->folder, path_of(device));

	saver->known_here &= result != FOLDER_NEW;
	if (result == FOLDER_NEW) {
		saver->covered_began_empty = saver->began_empty;
		saver->began_empty =
			faccessat(saver->folder.fd, names[0], F_OK, 0) < 0 && errno == ENOENT;
	}
	saver->finding.in_use = result == FOLDER_IN_USE;
	if (result == FOLDER_IN_USE)
		return device_fail(device,
				   "another simond keeps its records in %.200s; stop that one, or "
				   "give another folder with --state",
				   path_of(device));
	if (result == FOLDER_UNMOUNTED)
		return device_fail(device,
				   "the volume of %.200s is no longer mounted, so nothing is being "
				   "saved; mount it again",
				   path_of(device));
	return result == FOLDER_FAILED ? refused(device, "keep the records") : 0;
}

static bool same(const struct stored_records *a, const struct stored_records *b)
{
	return memcmp(a, b, sizeof(*a)) == 0;
}

static void take_up(struct saver *saver, const struct stored_records *found)
{
	struct saver_finding *finding = &saver->finding;

	if (!same(found, &saver->known) && !same(found, &saver->tried)) {
		/* What was saved in another folder, since that was read, is not in this one. */
		finding->base = saver->known_here ? saver->known : finding->found;
		finding->found = *found;
		finding->serial++;
	}
	saver->known = saver->tried = *found;
	if (!saver->unsynced)
		finding->tickets_owed = found->records.tickets_owed;
	saver->known_here = true;
}

/* Returns an enum records_state, or -1. */
static int read_copy(struct device *device, const char *name, bool wanted)
{
	struct saver *saver = device->state;
	struct stored_records found;
	enum records_state state;
	json_t *document;
	size_t size;
	char *text = file_read(saver->folder.fd, name, FILE_LIMIT, &size);

	if (!text && errno == EFBIG)
		return RECORDS_DAMAGED;
	if (!text)
		return errno == ENOENT ? RECORDS_ABSENT : refused(device, "read the records");
	document = json_loadb(text, size, JSON_REJECT_DUPLICATES, NULL);
	free(text);
	state = records_from_json(document, &found);
	if (state == RECORDS_WHOLE && wanted) {
		take_up(saver, &found);
		json_decref(saver->document);
		saver->document = json_incref(document);
	}
	json_decref(document);
	if (state == RECORDS_NEWER)
		return device_fail(
			device,
			"a newer simond wrote %.200s/%s, so it is left alone and nothing "
			"is being saved; upgrade again, or move that file away",
			path_of(device), name);
	return (int)state;
}

static int load(struct device *device)
{
	struct saver *saver = device->state;
	char aside[NAME_MAX];
	int state[COPIES];

	/* The second may be a save behind, so it is wanted only if nothing else is known. */
	for (int copy = 0; copy < COPIES; copy++)
		state[copy] = read_copy(device, names[copy], !copy || !saver->known_here);
	if (state[0] < 0 || state[1] < 0)
		return -1;
	for (int copy = 0; copy < COPIES; copy++) {
		if (state[copy] != RECORDS_DAMAGED)
			continue;
		if (file_set_aside(saver->folder.fd, names[copy], aside) < 0)
			return refused(device, "set damaged records aside");
		log_line(LOG_WARNING, "%s/%s is damaged, and was set aside as %s", path_of(device),
			 names[copy], aside);
		if (!saver->known_here && !saver->lost[0])
			strcpy(saver->lost, aside);
	}
	return 0;
}

/* Files the days that records.json is about to forget: an earlier run's last, and our own. */
static int turn_day(struct saver *saver, const struct day day[RECENT_DAYS])
{
	json_t *stored = json_object_get(saver->document, "today"), *over = json_array();
	json_int_t id = json_integer_value(json_object_get(stored, "id"));
	int result = 0;

	if (stored && (id > day[0].id || id <= day[0].id - RECENT_DAYS))
		json_array_append(over, stored);
	for (int age = RECENT_DAYS - 1; age > 0 && saver->filed_before != day[0].id; age--) {
		if (day_has_counts(&day[age]))
			json_array_append_new(over, day_to_json(&day[age]));
	}
	if (json_array_size(over))
		result = days_file(saver->folder.fd, over);
	json_decref(over);
	if (result < 0)
		return -1;
	saver->filed_before = day[0].id;
	if (day_has_counts(&day[0]))
		return json_object_set_new(saver->document, "today", day_to_json(&day[0]));
	json_object_del(saver->document, "today");
	return 0;
}

static int write_copies(struct saver *saver, const struct stored_records *stored)
{
	char *text;
	int result;

	records_to_json(saver->document, stored, 0);
	records_from_json(saver->document, &saver->tried);
	text = json_dumps(saver->document, JSON_INDENT(2));
	result = text ? 0 : -1;
	for (int copy = 0; copy < COPIES && result >= 0; copy++) {
		result = file_update(saver->folder.fd, names[copy], text);
		saver->unsynced |= result > 0;
		if (result >= 0) {
			saver->known = saver->tried;
			saver->known_here = true;
		}
	}
	free(text);
	return result;
}

/*
 * Or the next boot would begin with them again, spent credits and all, until the mount. Only what
 * this run has written is carried over to the volume, so records that were there before stay.
 */
static void retire_covered_records(struct saver *saver)
{
	struct folder *folder = &saver->folder;
	char name[NAME_MAX];

	if (folder->covered < 0)
		return;
	for (int copy = 0; copy < COPIES && saver->covered_began_empty; copy++) {
		snprintf(name, sizeof(name), "%s.moved", names[copy]);
		renameat(folder->covered, names[copy], folder->covered, name);
	}
	fsync(folder->covered);
	close(folder->covered);
	folder->covered = -1;
}

static int save(struct device *device)
{
	const struct saver_settings *settings = device->settings;
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;
	struct stored_records stored = value->stored;
	int64_t owed = saver->finding.tickets_owed;
	int history_error, result;

	/* The loop does the same when it sees the finding, but a stop may come first. */
	if (value->taken != saver->finding.serial)
		records_merge(&stored, &saver->finding.found, &saver->finding.base);
	/* Told first, since a save may store a new debt and then hang. */
	saver->finding.tickets_owed = MAX(owed, stored.records.tickets_owed);
	mailbox_put(settings->findings, &saver->finding);
	/* A day that cannot be filed stays in the records as it is. */
	history_error = turn_day(saver, stored.records.day) < 0 ? errno : 0;
	result = write_copies(saver, &stored);
	saver->finding.tickets_owed = MAX(owed, saver->known.records.tickets_owed);
	if (result >= 0 && value->has_config)
		result = snapshot_write(saver->folder.fd, LAST_GOOD, &value->config);
	saver->unsynced |= result > 0;
	if (result < 0 || (saver->unsynced && fsync(saver->folder.fd) < 0))
		return refused(device, "save the records");
	saver->unsynced = false;
	saver->finding.tickets_owed = saver->known.records.tickets_owed;
	retire_covered_records(saver);
	errno = history_error;
	return history_error ? refused(device, "add the daily history to " DAYS_FILE) : 0;
}

static int restore(struct device *device)
{
	const struct saver_settings *settings = device->settings;
	struct saver *saver = device->state;
	int result = restore_begin(saver->folder.fd, saver->document, names[0]);

	if (result > 0) {
		if (load(device) < 0)
			return -1;
		/* The loop hears of it before the client does, which waits for its end. */
		mailbox_put(settings->findings, &saver->finding);
		result = restore_end(saver->folder.fd);
	}
	return result < 0 ? refused(device, "restore the backup") : 0;
}

/* Brings the folder and the loop up to date with each other. */
static int synchronise(struct device *device)
{
	const struct saver_settings *settings = device->settings;
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;

	/* One piece of news at a time. */
	if (value->taken == saver->finding.serial)
		saver->finding.readable = find_folder(device) == 0 && load(device) == 0;
	saver->finding.ever_read |= saver->finding.readable;
	mailbox_put(settings->findings, &saver->finding);
	if (!saver->finding.readable || (value->given && save(device) < 0))
		return -1;
	if (value->given && value->taken == saver->finding.serial && restore(device) < 0)
		return -1;
	if (saver->lost[0] && faccessat(saver->folder.fd, saver->lost, F_OK, 0) == 0)
		return device_fail(device,
				   "the records were damaged, and have begun again from nothing; "
				   "what is left is in %.200s/%s. Restart to clear this",
				   path_of(device), saver->lost);
	if (faccessat(saver->folder.fd, REMADE, F_OK, 0) == 0)
		return device_fail(device,
				   "the records' partition was destroyed, and has been made again "
				   "with what simon-backup.json held. Switch off and on to clear "
				   "this; if it comes back, replace the SD card");
	device_describe(device, "%.400s", path_of(device));
	return 0;
}

static int saver_open(struct device *device)
{
	struct saver *saver = device->state;

	saver->folder.fd = saver->folder.covered = -1;
	saver->document = json_object();
	return 0;
}

/* It never fails outright, since a device that is closed forgets what it knows. */
static int saver_serve(struct device *device, usec_t now)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;

	device->due = saver->rest_until;
	/* The ticket motor waits for each save. */
	if (now >= saver->rest_until ||
	    value->stored.records.tickets_owed != saver->finding.tickets_owed) {
		saver->sound = synchronise(device) == 0;
		mailbox_put(((struct saver_settings *)device->settings)->findings, &saver->finding);
		saver->rest_until = value->given ? now + REST : 0;
		device->due = now + DEVICE_CHECK;
	}
	return saver->sound ? 0 : DEVICE_DEGRADED;
}

static void saver_close(struct device *device)
{
	struct saver *saver = device->state;

	if (((const struct saver_value *)device->value)->given && synchronise(device) < 0)
		log_line(LOG_WARNING, "at the stop: %s", device->health.text);
	folder_close(&saver->folder);
	json_decref(saver->document);
}

const struct device_type saver_device = {
	.name = "storage",
	.settings_size = sizeof(struct saver_settings),
	.value_size = sizeof(struct saver_value),
	.state_size = sizeof(struct saver),
	.open = saver_open,
	.serve = saver_serve,
	.close = saver_close,
	.if_hung = "the disk has stopped answering, so nothing is being saved; check or replace "
		   "the SD card",
};
