#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/sparse.h"
#include "daemon/storage/archive.h"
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
	struct records records; /* those that are being saved */
	struct copies copies;
	struct archive *archive;
	int64_t today_id; /* see days_note() */
	usec_t rest_until;
	bool has_saved; /* the records, at the last try, and in the folder that the path names */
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
	errno = report->state == RECORDS_TOO_NEW ? EPROTO : errno;
	if (report->state != RECORDS_READY)
		return refused(device, "read the records");
	restore_recover(saver->settings.restore, saver->folder, &report->loaded);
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

static int save(struct device *device, const struct records *records)
{
	struct saver *saver = device->state;
	struct restore *restore = saver->settings.restore;
	json_t *document = saver->copies.document;
	int error;

	days_note(document, records->day, &saver->today_id);
	restore_before_save(restore, document, records);
	error = save_records(saver, records) < 0 ? errno : 0;
	saver->report.moved = !folder_is_at(saver->folder, saver->settings.folder);
	saver->has_saved = !error && !saver->report.moved;
	restore_after_save(restore, document, saver->has_saved ? records : NULL);
	errno = error;
	if (error)
		return refused(device, "save the records");
	return save_config(saver, device->value) < 0 ? refused(device, "save " LAST_GOOD) : 0;
}

/* Reports what an owner must know even though saving works. */
static int check_for_losses(struct device *device, const struct records *records, usec_t now)
{
	struct saver *saver = device->state;
	const char *remade = restore_after_remake(saver->settings.restore);
	const char *history = archive_problem(saver->archive, records, now);

	/* While the history holds up that restore, its fault is the one to fix. */
	if (remade && !(history && restore_is_busy(saver->settings.restore)))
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
	if (history)
		return device_fail(device, "%s", history);
	device_describe(device, "%.400s", saver->settings.folder);
	return 0;
}

static int synchronise(struct device *device, bool stopping, usec_t now)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;
	struct records *records = &saver->records;
	int result;

	if (saver->report.state != RECORDS_READY && load(device) < 0)
		return -1;
	if (!value->merged && !stopping)
		return 0;
	sparse_copy(records, &value->records, sizeof(*records));
	if (!value->merged)
		records_merge(records, &saver->report.loaded);
	result = save(device, records);
	if (saver->has_saved && !stopping)
		archive_start_job(saver->archive, saver->folder, saver->copies.document, records,
				  now);
	if (saver->report.moved)
		return device_fail(
			device,
			"%.200s is no longer the folder that the records were read from; "
			"mount the volume that should hold them, and restart simond",
			saver->settings.folder);
	return result < 0 ? -1 : check_for_losses(device, records, now);
}

static int saver_open(struct device *device)
{
	struct saver *saver = device->state;

	saver->settings = *(const struct saver_settings *)device->settings;
	saver->folder = -1;
	saver->archive = archive_create(saver->settings.folder, saver->settings.restore);
	return 0;
}

/* Never returns a failure, because that would close the device and lose what it has read. */
static int saver_serve(struct device *device, usec_t now)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;
	bool job_ended =
		archive_end_job(saver->archive, saver->copies.document, &saver->records, now);
	bool restores = restore_is_busy(saver->settings.restore);

	device->due = saver->rest_until;
	/* The ticket motor waits for each save of the debt. */
	if (now >= saver->rest_until || job_ended || restores ||
	    (value->merged && value->records.tickets_owed != saver->report.safe_debt)) {
		saver->healthy = synchronise(device, false, now) == 0;
		saver->report.history_is_busy = archive_is_busy(saver->archive);
		mailbox_put(saver->settings.reports, &saver->report);
		saver->rest_until = value->merged ? now + REST : 0;
		device->due =
			now + (restores || saver->report.history_is_busy ? REST : DEVICE_CHECK);
	}
	device->fds[0] = (struct pollfd){ archive_fd(saver->archive), POLLIN };
	device->fd_count = 1;
	return saver->healthy ? 0 : DEVICE_DEGRADED;
}

static void saver_close(struct device *device)
{
	const struct saver_value *value = device->value;
	struct saver *saver = device->state;

	/* The value is all zeros until the cabinet has started. */
	if (value->records.day[0].id && synchronise(device, true, 0) < 0)
		log_line(LOG_WARNING, "at the stop: %s", device->health.text);
	archive_destroy(saver->archive);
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
