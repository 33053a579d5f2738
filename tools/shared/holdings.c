#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/must.h"
#include "common/text.h"
#include "protocol/client.h"
#include "records/backup-writer.h"
#include "records/copies.h"
#include "records/records.h"
#include "records/restoring.h"
#include "tools/shared/holdings.h"

/* This is longer than simond takes to notice a days.jsonl. */
#define PATIENCE SECONDS(8)
#define RETRY_INTERVAL MS(20)

enum attempt {
	OPENED,
	NOT_YET,
	FAILED,
};

#define give_up(holdings, attempt, ...)                                                            \
	(snprintf((holdings)->problem, PROBLEM_SIZE, __VA_ARGS__), attempt)

static enum attempt ask(struct holdings *holdings, const char *socket)
{
	struct client client;

	holdings->reply =
		client_open(&client, socket, true) ? client_ask(&client, "records") : NULL;
	client_close(&client);
	if (!holdings->reply)
		return give_up(holdings, FAILED, "the cabinet does not answer; try again");
	if (records_from_json(json_object_get(holdings->reply, "records"), &holdings->records) ==
	    RECORDS_READY)
		return OPENED;
	return give_up(holdings, flag_of(holdings->reply, "restoring") ? NOT_YET : FAILED, "%s",
		       text_of(holdings->reply, "message"));
}

static enum attempt cannot_read(struct holdings *holdings, const char *cause, const char *fix)
{
	return give_up(holdings, FAILED, "cannot read the history in %.200s: %s; %s",
		       text_of(holdings->reply, "folder"), cause, fix);
}

static enum attempt check_history(struct holdings *holdings)
{
	const struct history_db *history = &holdings->history.history;

	if (!history->error)
		return OPENED;
	if (history_is_damaged(history))
		return cannot_read(
			holdings, "it is damaged",
			"restart the cabinet, which sets it aside, and restore a backup");
	cannot_read(holdings, history_cause(history),
		    history->system_error == EACCES ? "use sudo" : "check the SD card");
	/* After a crash, the cabinet must roll back the journal first. */
	return history->error == SQLITE_READONLY_ROLLBACK ? NOT_YET : FAILED;
}

/* Reads the ledger and the unfiled days, which the reply has no room for. */
static enum attempt read_document(struct holdings *holdings, int folder)
{
	char *text = file_read(folder, RECORDS_FILE, RECORDS_LIMIT, &(size_t){ 0 });
	json_t *document, *days;
	bool is_current;

	if (!text && errno != ENOENT)
		return cannot_read(holdings, strerror(errno),
				   errno == EACCES ? "use sudo" : "check the SD card");
	document = text ? json_loads(text, 0, NULL) : NULL;
	free(text);
	holdings->kept = restoring_kept(document);
	days = json_array();
	json_array_extend(days, json_object_get(document, "unfiled"));
	json_array_append(days, json_object_get(document, "today"));
	json_array_extend(days, json_object_get(holdings->reply, "days"));
	reader_add_recent(&holdings->history, days);
	is_current =
		json_integer_value(json_array_get(json_object_get(document, "restore_ids"), 0)) ==
			json_integer_value(json_object_get(holdings->reply, "last_request")) &&
		json_integer_value(json_object_get(document, "version")) != 1;
	json_decref(days);
	json_decref(document);
	return is_current ? OPENED
			  : give_up(holdings, NOT_YET,
				    "the cabinet has not saved its records yet; try again, and see "
				    "whether E6 shows");
}

static bool exists(int folder, const char *name)
{
	return faccessat(folder, name, F_OK, 0) == 0;
}

/* No day can move from records.json to an open history, so in this order none is missed. */
static enum attempt open_files(struct holdings *holdings, int folder, bool with_history)
{
	struct reader *reader = &holdings->history;
	bool is_ready = !with_history || !exists(folder, OLD_HISTORY_FILE);
	enum attempt attempt;

	if (with_history && is_ready)
		reader_open(reader, text_of(holdings->reply, "folder"));
	attempt = read_document(holdings, folder);
	if (attempt != OPENED || !with_history)
		return attempt;
	if (!is_ready || !reader_is_in_step(reader, &holdings->records) ||
	    (!reader->history.db && exists(folder, HISTORY_FILE)))
		return give_up(holdings, NOT_YET,
			       "the cabinet is still bringing its history up to date; try again, "
			       "and see whether E6 shows");
	return check_history(holdings);
}

static enum attempt try_to_open(struct holdings *holdings, const char *socket, bool with_history)
{
	enum attempt attempt = ask(holdings, socket);
	int folder;

	if (attempt != OPENED)
		return attempt;
	folder = open(text_of(holdings->reply, "folder"), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder < 0)
		return cannot_read(holdings, strerror(errno),
				   errno == EACCES ? "use sudo" : "check the SD card");
	attempt = open_files(holdings, folder, with_history);
	close(folder);
	return attempt;
}

bool holdings_open(struct holdings *holdings, const char *socket, bool with_history)
{
	usec_t deadline = clock_now() + PATIENCE;

	for (;; usleep(RETRY_INTERVAL)) {
		enum attempt attempt;

		*holdings = (struct holdings){ 0 };
		attempt = try_to_open(holdings, socket, with_history);
		text_sanitize(holdings->problem);
		if (attempt != NOT_YET || clock_now() > deadline)
			return attempt == OPENED;
		holdings_close(holdings);
	}
}

bool holdings_release(struct holdings *holdings)
{
	reader_close(&holdings->history);
	if (!*holdings->problem)
		check_history(holdings);
	return !*text_sanitize(holdings->problem);
}

void holdings_close(struct holdings *holdings)
{
	reader_close(&holdings->history);
	json_decref(holdings->kept);
	json_decref(holdings->reply);
}

bool holdings_back_up(struct holdings *holdings, FILE *out)
{
	json_t *records = json_copy(json_object_get(holdings->reply, "records"));
	json_t *head =
		json_pack("{sO sO so}", "name", json_object_get(holdings->reply, "name"), "date",
			  json_object_get(holdings->reply, "date"), "records", records);
	bool whole;

	json_object_set(records, "ledger", json_object_get(holdings->kept, "ledger"));
	whole = backup_write(out, head, &holdings->history);
	json_decref(head);
	if (whole && ftello(out) > BACKUP_LIMIT_MIB << 20)
		return give_up(holdings, false,
			       "the backup would be too large to restore; copy the folder %.200s "
			       "instead",
			       text_of(holdings->reply, "folder"));
	return whole;
}

json_t *holdings_last_restore(const struct holdings *holdings)
{
	const json_t *step = restoring_last(holdings->kept);

	return step ? json_pack("{sO sO? sO?}", "id", json_object_get(step, "id"), "name",
				json_object_get(step, "name"), "date",
				json_object_get(step, "date"))
		    : NULL;
}
