#include <ftw.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/must.h"
#include "common/program.h"
#include "records/backup-writer.h"
#include "records/copies.h"
#include "records/restoring.h"
#include "tests/daemon/card.h"
#include "tests/suite.h"
#include "tools/history/job.h"

/* Replaces the daemon's own, so that these suites need no exec(), which an emulator may lack. */
pid_t program_start(char *const arguments[], char *const environment[],
		    struct child_streams streams)
{
	pid_t child;

	fflush(NULL);
	child = fork();
	if (child)
		return child;
	dup2(streams.input, STDIN_FILENO);
	dup2(streams.output, STDOUT_FILENO);
	dup2(streams.attachment, ATTACHMENT_FILENO);
	closefrom(ATTACHMENT_FILENO + 1);
	_exit(job_run(arguments[2]));
}

void card_create(struct card *card)
{
	*card = (struct card){ .folder = "/dev/shm/simon-card-XXXXXX" };
	ck_assert(mkdtemp(card->folder));
	mailbox_init(&card->reports, sizeof(card->report), eventfd(0, EFD_NONBLOCK));
	device_init(&card->saver, &saver_device, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

void card_destroy(struct card *card)
{
	card_cut_power(card);
	device_destroy(&card->saver);
	close(card->reports.wake_fd);
	mailbox_destroy(&card->reports);
	nftw(card->folder, remove_entry, 2, FTW_DEPTH);
}

void card_power_on(struct card *card)
{
	card->restore = restore_create(card->reports.wake_fd);
	device_configure(&card->saver,
			 &(struct saver_settings){ card->folder, &card->reports, card->restore });
}

void card_cut_power(struct card *card)
{
	/* With no value, the saver closes without a last save. */
	memset(card->saver.value, 0, sizeof(struct saver_value));
	device_configure(&card->saver, NULL);
	restore_destroy(card->restore);
}

bool card_post(struct card *card)
{
	struct saver_value *value = card->saver.value;

	value->merged = card->cabinet.records_state == RECORDS_READY;
	if (same_bytes(&value->records, &card->cabinet.records, RECORDS_HEAD_SIZE))
		return false;
	value->records = card->cabinet.records;
	return true;
}

void card_save(struct card *card, usec_t now)
{
	do {
		device_run(&card->saver, now);
		require(card->saver.health.state == DEVICE_OK, "%s", card->saver.health.text);
		mailbox_take(&card->reports, &card->report);
	} while (card->report.history_is_busy && poll(card->saver.fds, 1, -1) > 0);
}

static json_t *load_document(const struct card *card)
{
	char *path = must_format("%s/" RECORDS_FILE, card->folder);
	json_t *document = json_load_file(path, 0, NULL);

	free(path);
	return document;
}

void card_read(const struct card *card, struct reader *reader)
{
	json_t *document = load_document(card), *days = json_object_get(document, "unfiled");

	*reader = (struct reader){ 0 };
	reader_open(reader, card->folder);
	require(reader_is_in_step(reader, &card->cabinet.records), "the history is not in step");
	json_array_append(days, json_object_get(document, "today"));
	reader_add_recent(reader, days);
	json_decref(document);
}

int card_back_up(const struct card *card)
{
	json_t *head = json_pack("{so}", "records", load_document(card));
	int fd = memfd_create("backup", 0);
	FILE *out = fdopen(dup(fd), "w");
	struct reader reader;

	card_read(card, &reader);
	require(backup_write(out, head, &reader), "the history cannot be read");
	reader_close(&reader);
	fclose(out);
	json_decref(head);
	return fd;
}

int64_t card_last_restore(const struct card *card)
{
	json_t *document = load_document(card);
	int64_t id = json_integer_value(json_object_get(restoring_last(document), "id"));

	json_decref(document);
	return id;
}

void card_prepare(struct card *card, int64_t id, int fd, usec_t now)
{
	const char *problem;

	restore_request(card->restore, id, fd, &card->cabinet.records);
	card_save(card, now);
	restore_result(card->restore, id, &card->cabinet.records, &problem);
	require(restore_is_prepared(card->restore), "%s", problem);
}

void card_apply(struct card *card, usec_t now)
{
	struct records result = card->cabinet.records;

	restore_apply(card->restore, &result);
	cabinet_handle(&card->cabinet,
		       &(struct event){ EVENT_RESTORE, .time = now, .records = &result });
	cabinet_notices(&card->cabinet);
	card_post(card);
}

int from_environment(const char *name, int usual)
{
	const char *text = getenv(name);

	return text ? (int)strtol(text, NULL, 10) : usual;
}
