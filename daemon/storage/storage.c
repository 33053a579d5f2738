#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/log.h"
#include "daemon/storage/file.h"
#include "daemon/storage/snapshot.h"
#include "daemon/storage/storage.h"

#define LAST_GOOD "last-good.ini"
/* A train of coins costs the SD card one or two writes, and not one each. */
#define REST MS(500)

/* In the order in which they are written, so the first is never the older. */
static const char *const copies[] = { "records.json", "records.json.copy" };

struct storage_settings {
	const char *folder;
	/*
	 * The copies that were bad, or absent and so may yet turn up. The device sets each aside
	 * rather than write over it, and then strikes it off.
	 */
	uint32_t unread;
};

struct saver {
	usec_t rest_until;
	bool behind;
};

static const char *join(char path[PATH_MAX], const char *folder, const char *name)
{
	snprintf(path, PATH_MAX, "%s/%s", folder, name);
	return path;
}

static uint32_t load(const char *folder, struct stored_records *stored)
{
	uint32_t unread = 0;

	for (int copy = LENGTH(copies); copy-- > 0;) {
		char path[PATH_MAX];
		size_t size = 0;
		char *text = file_read(join(path, folder, copies[copy]), &size);
		const char *problem = errno == ENOENT || errno == ENOTDIR ? NULL : strerror(errno);

		if (text)
			problem = records_parse(stored, text, size);
		free(text);
		if (problem)
			log_line(LOG_WARNING, "cannot use %s: %s; setting it aside as %s.bad", path,
				 problem, copies[copy]);
		if (problem || !size)
			unread |= BIT(copy);
	}
	return unread;
}

bool storage_last_good(const char *folder, struct config *config)
{
	char path[PATH_MAX];

	return snapshot_read(join(path, folder, LAST_GOOD), config);
}

static int refused(struct device *device)
{
	const struct storage_settings *settings = device->settings;
	const char *fix = "check that simond's user may write there, and check the SD card";

	if (errno == ENOSPC || errno == EDQUOT)
		fix = "free some space";
	else if (errno == EROFS)
		fix = "mount it read-write; if it turned read-only by itself, replace the SD card";
	return device_fail(device, "cannot save the records in %.200s: %s; %s", settings->folder,
			   strerror(errno), fix);
}

static int storage_open(struct device *device)
{
	struct storage_settings *settings = device->settings;
	char path[PATH_MAX];

	if ((mkdir(settings->folder, 0755) < 0 && errno != EEXIST) ||
	    access(settings->folder, W_OK) < 0)
		return refused(device);
	FOR_EACH_BIT(copy, settings->unread) {
		if (file_set_aside(join(path, settings->folder, copies[copy])) < 0)
			return refused(device);
		settings->unread &= ~BIT(copy);
	}
	device_describe(device, "%.400s", settings->folder);
	return 0;
}

static int save(struct device *device)
{
	const struct storage_settings *settings = device->settings;
	const struct storage_value *value = device->value;
	json_t *root = json_object();
	char *text, path[PATH_MAX];
	int result;

	records_to_json(root, &value->stored, 0);
	text = json_dumps(root, JSON_INDENT(2));
	result = text ? 0 : -1;
	for (int copy = 0; copy < LENGTH(copies) && result == 0; copy++)
		result = file_update(join(path, settings->folder, copies[copy]), text);
	if (result == 0 && value->has_config)
		result = snapshot_write(join(path, settings->folder, LAST_GOOD), &value->config);
	if (result < 0)
		result = refused(device);
	free(text);
	json_decref(root);
	return result;
}

static int storage_serve(struct device *device, usec_t now)
{
	const struct storage_value *value = device->value;
	struct saver *saver = device->state;

	if (!value->given)
		return 0;
	saver->behind = now < saver->rest_until;
	if (saver->behind) {
		device->due = saver->rest_until;
		return 0;
	}
	saver->rest_until = now + REST;
	return save(device);
}

static void storage_close(struct device *device)
{
	const struct saver *saver = device->state;

	if (saver->behind)
		save(device);
}

static const struct device_type storage_device = {
	.name = "storage",
	.settings_size = sizeof(struct storage_settings),
	.value_size = sizeof(struct storage_value),
	.state_size = sizeof(struct saver),
	.open = storage_open,
	.serve = storage_serve,
	.close = storage_close,
	.if_hung = "the disk has stopped answering, so nothing is being saved; check or replace "
		   "the SD card",
};

void storage_start(struct storage *storage, const char *folder, int wake_fd,
		   struct stored_records *stored)
{
	storage->worker = worker_create(&storage_device, wake_fd);
	worker_configure(storage->worker,
			 &(struct storage_settings){ folder, load(folder, stored) });
}

void storage_keep_records(struct storage *storage, const struct stored_records *stored)
{
	storage->value.given = true;
	storage->value.stored = *stored;
	worker_post(storage->worker, &storage->value);
}

void storage_keep_config(struct storage *storage, const struct config *config)
{
	storage->value.has_config = true;
	storage->value.config = *config;
	worker_post(storage->worker, &storage->value);
}

void storage_review(struct storage *storage, usec_t now)
{
	storage->health = *worker_health(storage->worker, now);
}

void storage_stop(struct storage *storage)
{
	worker_stop(storage->worker);
}

bool storage_join(struct storage *storage, usec_t deadline)
{
	return worker_join(storage->worker, deadline);
}
