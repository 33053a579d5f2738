#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/syntax/characters.h"
#include "config/syntax/decode.h"
#include "records/backup.h"
#include "records/days.h"
#include "records/records.h"

#define FORMAT "simon-backup"
#define BLOCK_SIZE 16384
/* The most text that the records, or one day, may take. */
#define VALUE_LIMIT (256 << 10)

int backup_write(FILE *out, const json_t *records, struct day_reader *days)
{
	struct day day;
	int result = 0;

	fprintf(out,
		"{\"format\": \"" FORMAT "\", \"version\": %d,\n\"records\": ", BACKUP_VERSION);
	json_dumpf(records, out, JSON_ENSURE_ASCII);
	fputs(",\n\"days\": [", out);
	for (size_t i = 0; !ferror(out) && (result = day_reader_get(days, i, &day)) > 0; i++) {
		json_t *object = day_to_json(&day);

		fputs(i ? ",\n" : "\n", out);
		json_dumpf(object, out, JSON_COMPACT);
		json_decref(object);
	}
	if (result < 0)
		return -1;
	fputs("\n]}\n", out);
	return 0;
}

/* The state of a reading. Jansson parses each value; this file only walks from one to the next. */
struct reading {
	int fd;
	off_t offset;
	size_t mark_size; /* 2 if the file starts with UTF-16's byte order mark, which stays in
			     `block` */
	char block[2 + BLOCK_SIZE];
	char *text, *next; /* the decoded block, and the next character in it */
	size_t value_size;

	day_handler *handler;
	void *context;
	bool stopped, bad_day;
	char *problem;
};

#define fail(reading, ...) (snprintf((reading)->problem, PROBLEM_SIZE, __VA_ARGS__), false)

static bool read_block(struct reading *reading)
{
	struct diagnostics diagnostics = { .file = "" };
	size_t mark = reading->mark_size;
	ssize_t size = pread(reading->fd, reading->block + mark, BLOCK_SIZE, reading->offset);
	char *text;

	if (size < 0)
		return fail(reading, "cannot read it: %s; copy the backup again", strerror(errno));
	if (size == 0)
		return false;
	text = config_decode(reading->block, mark + (size_t)size, &diagnostics);
	if (!text)
		return fail(reading, "it is not text; copy the backup again, and do not edit it");
	if (!reading->offset && (unsigned char)reading->block[0] >= 0xfe)
		reading->mark_size = 2;
	reading->offset += size;
	free(reading->text);
	reading->text = reading->next = plain_text(text);
	return true;
}

/* Returns the next character without taking it, or 0 at the end. */
static char peek(struct reading *reading)
{
	while (!*reading->next && read_block(reading))
		;
	return *reading->next;
}

/* Skips white space, and takes the next character if it is `wanted`. With 0, asks for the end. */
static bool take(struct reading *reading, char wanted)
{
	while (peek(reading) == ' ' || *reading->next == '\n')
		reading->next++;
	if (*reading->next != wanted)
		return false;
	reading->next += wanted != 0;
	return true;
}

/* Gives jansson one byte at a time, so that it takes no more than one value. */
static size_t give_byte(void *buffer, size_t size, void *context)
{
	struct reading *reading = context;

	if (!peek(reading) || ++reading->value_size > VALUE_LIMIT)
		return 0;
	*(char *)buffer = *reading->next++;
	return 1;
}

static json_t *read_value(struct reading *reading)
{
	json_t *value;

	reading->value_size = 0;
	value = json_load_callback(
		give_byte, reading,
		JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, NULL);
	/* A number or a word ends only at the character after it, which must be read again. */
	if (value && !json_is_object(value) && !json_is_array(value) && !json_is_string(value) &&
	    reading->next > reading->text)
		reading->next--;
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
	return take(reading, '}') && take(reading, '\0') && !*reading->problem;
}

static bool read_all(struct reading *reading, json_t *head, struct records *records)
{
	bool whole = read_object(reading, head);
	const char *format = json_string_value(json_object_get(head, "format"));
	json_int_t version = json_integer_value(json_object_get(head, "version"));
	enum records_state state = records_from_json(json_object_get(head, "records"), records);

	if (reading->stopped || *reading->problem)
		return false;
	if (!whole)
		return fail(reading, "it is cut short, or is not a backup; copy the backup again");
	if (!format || strcmp(format, FORMAT) != 0 || version < 1)
		return fail(reading, "it is not a cabinet's backup; use a simon-backup.json");
	if (version > BACKUP_VERSION || state == RECORDS_TOO_NEW)
		return fail(reading, "a newer version made it; upgrade this cabinet first");
	if (state != RECORDS_READY)
		return fail(reading,
			    "its records are damaged; use an unedited copy, or an older one");
	if (reading->bad_day || !json_is_array(json_object_get(head, "days")))
		return fail(reading,
			    "its daily history is damaged; use an unedited copy, or an older one");
	return true;
}

bool backup_read(int fd, struct records *records, day_handler *handler, void *context,
		 char problem[PROBLEM_SIZE])
{
	struct reading reading = {
		.fd = fd, .next = "", .handler = handler, .context = context, .problem = problem
	};
	struct stat status;
	json_t *head;
	bool whole;

	*problem = '\0';
	if (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode) ||
	    status.st_size > BACKUP_LIMIT_MIB << 20)
		return fail(&reading,
			    "a backup is an ordinary file of at most %d MiB; use a "
			    "simon-backup.json",
			    BACKUP_LIMIT_MIB);
	head = json_pack("{sn sn sn sn}", "format", "version", "records", "days");
	whole = read_all(&reading, head, records);
	json_decref(head);
	free(reading.text);
	return whole;
}
