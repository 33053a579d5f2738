#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/syntax/characters.h"
#include "config/syntax/decode.h"
#include "records/backup.h"
#include "records/copies.h"
#include "records/ledger.h"
#include "records/records.h"

#define NAME_LIMIT 256

/*
 * The state of a reading. Jansson parses each day by itself, because all of them together would
 * take ten times the memory of their text.
 */
struct reading {
	const char *next, *end;
	day_handler *handler;
	void *context;
	bool stopped, bad_day;
};

#define fail(problem, ...) (snprintf(problem, PROBLEM_SIZE, __VA_ARGS__), false)

/* Skips white space, and takes the next character if it is `wanted`. With 0, asks for the end. */
static bool take(struct reading *reading, char wanted)
{
	reading->next += strspn(reading->next, " \n");
	if (*reading->next != wanted)
		return false;
	reading->next += wanted != 0;
	return true;
}

static json_t *read_value(struct reading *reading)
{
	json_error_t error;
	json_t *value = json_loadb(
		reading->next, (size_t)MIN(reading->end - reading->next, RECORDS_LIMIT),
		JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);

	reading->next += value ? error.position : 0;
	return value;
}

/* Hands over the days of a list whose "[" has been taken. Returns an empty list in their place. */
static json_t *read_days(struct reading *reading)
{
	if (take(reading, ']'))
		return json_array();
	do {
		json_t *object = read_value(reading);
		struct day day;

		if (!object)
			return NULL;
		reading->bad_day |= !day_from_json(object, &day);
		json_decref(object);
		reading->stopped = !reading->bad_day && !reading->handler(reading->context, &day);
	} while (!reading->stopped && take(reading, ','));
	return !reading->stopped && take(reading, ']') ? json_array() : NULL;
}

/* Reads one member of the backup's object. If `head` has a null under its key, stores it there. */
static bool read_member(struct reading *reading, json_t *head)
{
	json_t *key = read_value(reading), *value = NULL;
	const char *name = json_string_value(key);
	const json_t *earlier = json_object_get(head, name);
	bool whole;

	if (name && take(reading, ':'))
		value = strcmp(name, "days") == 0 && take(reading, '[') ? read_days(reading)
									: read_value(reading);
	whole = value && (!earlier || json_is_null(earlier));
	if (earlier)
		json_object_set(head, name, value);
	json_decref(value);
	json_decref(key);
	return whole;
}

static bool read_object(struct reading *reading, json_t *head)
{
	if (!take(reading, '{'))
		return false;
	do {
		if (!read_member(reading, head))
			return false;
	} while (take(reading, ','));
	return take(reading, '}') && take(reading, '\0');
}

static json_t *short_text(const json_t *head, const char *key)
{
	json_t *text = json_object_get(head, key);

	return json_is_string(text) && json_string_length(text) <= NAME_LIMIT ? text : NULL;
}

bool backup_from_head(json_t *head, struct backup *backup, char problem[PROBLEM_SIZE])
{
	const char *format = json_string_value(json_object_get(head, "format"));
	json_int_t version = json_integer_value(json_object_get(head, "version"));
	const json_t *records = json_object_get(head, "records");
	enum records_state state = records_from_json(records, &backup->records);

	if (!format || strcmp(format, BACKUP_FORMAT) != 0 || version < 1)
		return fail(problem, "it is not a cabinet's backup; use a simon-backup.json");
	if (version > BACKUP_VERSION || state == RECORDS_TOO_NEW)
		return fail(problem, "a newer version made it; upgrade this cabinet first");
	if (state != RECORDS_READY)
		return fail(problem,
			    "its records are damaged; use an unedited copy, or an older one");
	backup->head = json_incref(head);
	backup->name = short_text(head, "name");
	backup->date = short_text(head, "date");
	backup->ledger = ledger_open(json_object_get(records, "ledger"), &backup->records);
	return true;
}

static bool read_all(struct reading *reading, json_t *head, struct backup *backup, char *problem)
{
	bool whole = read_object(reading, head);

	if (reading->stopped)
		return false;
	if (!whole)
		return fail(problem, "it is cut short, or is not a backup; copy the backup again");
	if (!backup_from_head(head, backup, problem))
		return false;
	if (reading->bad_day || !json_is_array(json_object_get(head, "days")))
		return fail(problem,
			    "its daily history is damaged; use an unedited copy, or an older one");
	return true;
}

/* Returns the text of the file, which the caller frees, or NULL. */
static char *read_text(int fd, size_t size, char *problem)
{
	char *bytes = malloc(size + 1), *text = NULL;
	ssize_t got = bytes ? pread(fd, bytes, size, 0) : -1;

	if (got >= 0)
		text = config_decode(bytes, (size_t)got, &(struct diagnostics){ .file = "" });
	if (got < 0)
		snprintf(problem, PROBLEM_SIZE, "cannot read it: %s; copy the backup again",
			 strerror(errno));
	else if (!text)
		strcpy(problem, "it is not text; copy the backup again, and do not edit it");
	free(bytes);
	return text ? plain_text(text) : NULL;
}

bool backup_read(int fd, struct backup *backup, day_handler *handler, void *context,
		 char problem[PROBLEM_SIZE])
{
	struct stat status;
	json_t *head;
	char *text;
	bool whole;

	*problem = '\0';
	*backup = (struct backup){ 0 };
	if (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode) ||
	    status.st_size > BACKUP_LIMIT_MIB << 20)
		return fail(problem,
			    "a backup is an ordinary file of at most %d MiB; use a "
			    "simon-backup.json",
			    BACKUP_LIMIT_MIB);
	text = read_text(fd, (size_t)status.st_size, problem);
	if (!text)
		return false;
	head = json_pack("{sn sn sn sn sn sn}", "format", "version", "name", "date", "records",
			 "days");
	whole = read_all(&(struct reading){ text, text + strlen(text), handler, context }, head,
			 backup, problem);
	json_decref(head);
	free(text);
	return whole;
}

void backup_free(struct backup *backup)
{
	json_decref(backup->head);
	json_decref(backup->ledger);
	backup->head = backup->name = backup->date = backup->ledger = NULL;
}
