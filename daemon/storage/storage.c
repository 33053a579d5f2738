#include <string.h>
#include <unistd.h>

#include "board/runtime/clock.h"
#include "daemon/storage/snapshot.h"
#include "daemon/storage/storage.h"

/* A slower disk does not keep the cabinet dark; its records are taken up when they come. */
#define LOAD_TIMEOUT SECONDS(2)

bool storage_last_good(const char *folder, struct config *config)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/" LAST_GOOD, folder);
	return snapshot_read(path, config);
}

bool storage_start(struct storage *storage, const char *folder, int wake_fd)
{
	if (*folder != '/' && getcwd(storage->folder, sizeof(storage->folder) - 1))
		strcat(storage->folder, "/");
	strncat(storage->folder, folder, sizeof(storage->folder) - 1 - strlen(storage->folder));
	mailbox_init(&storage->findings, sizeof(storage->finding), wake_fd);
	storage->worker = worker_create(&saver_device, wake_fd);
	worker_configure(storage->worker, &(struct saver_settings){ folder, &storage->findings });
	worker_await(storage->worker, clock_now() + LOAD_TIMEOUT);
	storage_review(storage, clock_now());
	return !storage->finding.in_use;
}

bool storage_review(struct storage *storage, usec_t now)
{
	storage->health = *worker_health(storage->worker, now);
	mailbox_take(&storage->findings, &storage->finding);
	return storage->finding.serial != storage->value.taken;
}

void storage_take_up(struct storage *storage, struct stored_records *stored)
{
	records_merge(stored, &storage->finding.found, &storage->finding.base);
	storage->value.taken = storage->finding.serial;
	storage->value.stored = *stored;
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

void storage_stop(struct storage *storage)
{
	worker_stop(storage->worker);
}

bool storage_join(struct storage *storage, usec_t deadline)
{
	if (!worker_join(storage->worker, deadline))
		return false;
	mailbox_destroy(&storage->findings);
	return true;
}
