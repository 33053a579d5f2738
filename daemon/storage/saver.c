#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "daemon/storage/folder.h"
#include "daemon/storage/saver.h"
#include "daemon/storage/snapshot.h"
#include "records/copies.h"
#include "records/days.h"

/* The pause after a save, so that a train of coins costs the SD card one or two writes. */
#define REST MS(500)

struct saver {
	struct saver_settings settings;
	struct saver_report report;
	int folder;
	struct copies copies;
	int64_t today_id; /* see days_note() */
	usec_t rest_until;
	bool healthy;
};

/* Reports that `what` has failed with errno. */
static int refused(struct device *device, const char *what)
{
	const char *path = ((struct saver *)device->state)->settings.folder;

	if (errno == EWOULDBLOCK)
		return device_fail(device,
				   "another simond keeps its records in %.200s; stop that one, or "
				   "give another folder with --state",
				   path);
	if (errno == EPROTO)
		return device_fail(
			device,
			"a newer simond wrote the records in %.200s, so they are left "
			"alone and nothing is being saved; upgrade again, or move them away",
			path);
	return device_fail(device, "cannot %s in %.200s: %s; %s", what, path, strerror(errno),
			   file_fix(errno));
}

static int load(struct device *device)
{
	struct saver *saver = device->state;
	struct saver_report *report = &saver->report;

	/* No folder is held until it has been read, so a volume may still be mounted on it. */
	file_close(saver->folder, 0);
	saver->folder = folder_open(saver->settings.folder);
	report->in_use = saver->folder < 0 && errno == EWOULDBLOCK;
	report->state = saver->folder < 0
				? RECORDS_UNREADABLE
				: copies_load(&saver->copies, saver->folder, &report->loaded);
	if (report->state == RECORDS_READY &&
	    restore_recover(saver->settings.restore, saver->folder, &report->loaded) < 0)
		report->state = RECORDS_UNREADABLE;
	errno = report->state == RECORDS_TOO_NEW ? EPROTO : errno;
	if (report->state != RECORDS_READY)
		return refused(device, "read the records");
	report->safe_debt = report->loaded.tickets_owed;
	report->in_memory = folder_is_in_memory(saver->folder);
	device_describe(device, "%.400s", saver->settings.folder);
	return 0;
}

static int save_records(struct saver *saver, const struct records *records)
{
	struct saver_report *report = &saver->report;
	int64_t old_debt = report->safe_debt;
	int result;

	/* The loop must know first, since a save may store a new debt and then hang. */
	report->safe_debt = MAX(old_debt, records->tickets_owed);
	mailbox_put(saver->settings.reports, report);
	result = copies_save(&saver->copies, saver->folder, records);
	if (result < 0 && !saver->copies.unsynced)
		report->safe_debt = old_debt;
	if (result < 0 || (saver->copies.unsynced && fsync(saver->folder) < 0))
		return -1;
	saver->copies.unsynced = false;
	report->safe_debt = records->tickets_owed;
	mailbox_put(saver->settings.reports, report);
	return 0;
}

static int save_config(struct saver *saver, const struct saver_value *value)
{
	int result =
		value->has_config ? snapshot_write(saver->folder, LAST_GOOD, &value->config) : 0;

	return result > 0 ? fsync(saver->folder) : result;
}

/* Each part is tried even if another fails. The most serious failure comes last, and is reported.
 */
static int save(struct device *device, const struct records *records)
{
	struct saver *saver = device->state;
	struct restore *restore = saver->settings.restore;
	int result = 0, error;

	days_note(saver->copies.document, records->day, &saver->today_id);
	if (!restore_is_busy(restore) && days_file(saver->folder, saver->copies.document) < 0)
		result = refused(device, "add the daily history to " DAYS_FILE);
	error = save_records(saver, records) < 0 ? errno : 0;
	if (restore_advance(restore, saver->folder, error ? NULL : records) < 0)
		result = refused(device, "finish the restore");
	if (!error && save_config(saver, device->value) < 0)
		result = refused(device, "save " LAST_GOOD);
	errno = error;
	return error ? refused(device, "save the records") : result;
}

/* Reports what an owner must know even though saving works. */
static int check_for_losses(struct device *device, const struct records *records)
{
	struct saver *saver = device->state;
	const char *remade = restore_after_remake(saver->settings.restore);

	if (remade)
		return device_fail(
			device,
			"the records' partition was destroyed, and has been made again. "
			"%s. Switch off and on to clear this; if it comes back, replace the "
			"SD card",
			remade);
	if (saver->copies.lost && !records->restores)
		return device_fail(
			device,
			"the records were damaged, and have begun again from nothing; what "
			"is left is in %.200s/" RECORDS_FILE ".bad*. Restore a backup, or "
			"restart to clear this",
			saver->settings.folder);
	device_describe(device, "%.400s", saver->settings.folder);
	return 0;
}

static int synchronise(struct device *device, bool stopping)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;
	struct records records = value->records;
	int result;

	if (saver->report.state != RECORDS_READY && load(device) < 0)
		return -1;
	if (!value->merged && !stopping)
		return 0;
	if (!value->merged)
		records_merge(&records, &saver->report.loaded);
	result = save(device, &records);
	saver->report.moved = !folder_is_at(saver->folder, saver->settings.folder);
	if (saver->report.moved)
		return device_fail(
			device,
			"%.200s is no longer the folder that the records were read from; "
			"mount the volume that should hold them, and restart simond",
			saver->settings.folder);
	return result < 0 ? -1 : check_for_losses(device, &records);
}

static int saver_open(struct device *device)
{
	struct saver *saver = device->state;

	saver->settings = *(const struct saver_settings *)device->settings;
	saver->folder = -1;
	return 0;
}

/* Never returns a failure, because that would close the device and lose what it has read. */
static int saver_serve(struct device *device, usec_t now)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;

	device->due = saver->rest_until;
	/* The ticket motor waits for each save of the debt. */
	if (now >= saver->rest_until ||
	    (value->merged && value->records.tickets_owed != saver->report.safe_debt)) {
		saver->healthy = synchronise(device, false) == 0;
		mailbox_put(saver->settings.reports, &saver->report);
		saver->rest_until = value->merged ? now + REST : 0;
		device->due =
			now + (restore_is_busy(saver->settings.restore) ? REST : DEVICE_CHECK);
	}
	return saver->healthy ? 0 : DEVICE_DEGRADED;
}

static void saver_close(struct device *device)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;

	/* The value is all zeros until the cabinet has started. */
	if (value->records.day[0].id && synchronise(device, true) < 0)
		log_line(LOG_WARNING, "at the stop: %s", device->health.text);
	restore_cancel(saver->settings.restore);
	copies_destroy(&saver->copies);
	file_close(saver->folder, 0);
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
