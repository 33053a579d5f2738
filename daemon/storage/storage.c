#include <string.h>
#include <unistd.h>

#include "board/runtime/worker.h"
#include "common/clock.h"
#include "common/log.h"
#include "common/must.h"
#include "common/sparse.h"
#include "core/event.h"
#include "daemon/storage/saver.h"
#include "daemon/storage/snapshot.h"
#include "daemon/storage/storage.h"

/* The daemon waits this long at its start, so that clients seldom see RECORDS_LOADING. */
#define START_TIMEOUT SECONDS(2)
#define LOAD_TIMEOUT SECONDS(10)

struct storage {
	char folder[PATH_MAX];
	bool real;
	usec_t load_deadline;
	struct health health;
	struct restore *restore;

	struct worker *worker;
	struct saver_value value;
	struct mailbox reports;
	struct saver_report report;
};

struct storage *storage_open(const char *folder, bool real, int wake_fd)
{
	struct storage *storage = must_alloc(sizeof(*storage));

	if (*folder != '/' && getcwd(storage->folder, sizeof(storage->folder) - 1))
		strcat(storage->folder, "/");
	strncat(storage->folder, folder, sizeof(storage->folder) - 1 - strlen(storage->folder));
	storage->real = real;
	storage->load_deadline = clock_now() + LOAD_TIMEOUT;
	storage->restore = restore_create(wake_fd);
	mailbox_init(&storage->reports, sizeof(storage->report), wake_fd);
	storage->worker = worker_create(&saver_device, wake_fd);
	worker_configure(storage->worker,
			 &(struct saver_settings){ folder, &storage->reports, storage->restore });
	worker_await(storage->worker, clock_now() + START_TIMEOUT);
	mailbox_take(&storage->reports, &storage->report);
	if (!storage->report.in_use)
		return storage;
	log_line(LOG_ERR, "%s", worker_health(storage->worker, clock_now())->text);
	return NULL;
}

/* A free game loses only its statistics at a power-off, so for such a cabinet this is no fault. */
static void report_folder_in_memory(struct storage *storage, const struct rulebook *book)
{
	const struct rules *rules = book->rules[0][0];
	struct health *health = &storage->health;

	if (rulebook_has_price(book) || rules_latch(rules) ||
	    (rules->outputs_wired & BIT(OUTPUT_MOTOR)))
		health->state = DEVICE_FAILED;
	snprintf(health->text, sizeof(health->text),
		 "%.200s is in memory, so each power-off loses the records, with any credits, "
		 "tickets and latched win; turn off the overlay file system in raspi-config, or "
		 "mount a disk there",
		 storage->folder);
}

usec_t storage_review(struct storage *storage, const struct rulebook *book, usec_t now)
{
	struct saver_report *report = &storage->report;

	storage->health = *worker_health(storage->worker, now);
	mailbox_take(&storage->reports, report);
	if (report->state == RECORDS_LOADING && now < storage->load_deadline) {
		storage->health = (struct health){ .state = DEVICE_STARTING };
		return storage->load_deadline;
	}
	if (report->state == RECORDS_LOADING)
		report->state = RECORDS_UNREADABLE;
	if (now >= storage->load_deadline && storage->health.state == DEVICE_STARTING &&
	    report->state != RECORDS_READY) {
		storage->health.state = DEVICE_FAILED;
		strcpy(storage->health.text, saver_device.if_hung);
	}
	if (report->in_memory && storage->real && storage->health.state == DEVICE_OK)
		report_folder_in_memory(storage, book);
	return NEVER;
}

enum records_state storage_state(const struct storage *storage)
{
	return storage->report.state;
}

const struct records *storage_loaded(const struct storage *storage)
{
	return &storage->report.loaded;
}

int64_t storage_safe_debt(const struct storage *storage)
{
	int64_t debt = storage->report.safe_debt;

	return !debt && storage->health.state == DEVICE_FAILED ? NOTHING_STORED : debt;
}

const struct health *storage_health(const struct storage *storage)
{
	return &storage->health;
}

const char *storage_folder(const struct storage *storage)
{
	return storage->report.moved ? NULL : storage->folder;
}

struct restore *storage_restore(const struct storage *storage)
{
	return storage->restore;
}

void storage_keep_records(struct storage *storage, const struct records *records, bool merged)
{
	sparse_copy(&storage->value.records, records, sizeof(*records));
	storage->value.merged = merged;
	worker_post(storage->worker, &storage->value);
}

const struct records *storage_kept(const struct storage *storage)
{
	return &storage->value.records;
}

void storage_keep_config(struct storage *storage, const struct config *config)
{
	storage->value.has_config = true;
	sparse_copy(&storage->value.config, config, sizeof(*config));
	worker_post(storage->worker, &storage->value);
}

void storage_request_restore(struct storage *storage, int64_t id, int fd)
{
	restore_request(storage->restore, id, fd, &storage->value.records);
	storage->value.restore_requests++;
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
	restore_destroy(storage->restore);
	mailbox_destroy(&storage->reports);
	free(storage);
	return true;
}

bool storage_last_good(const char *folder, struct config *config)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/" LAST_GOOD, folder);
	return snapshot_read(path, config);
}
