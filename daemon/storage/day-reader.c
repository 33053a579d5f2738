#include <errno.h>
#include <string.h>

#include "board/runtime/must.h"
#include "daemon/storage/copies.h"
#include "daemon/storage/day-reader.h"
#include "daemon/storage/days.h"
#include "daemon/storage/file.h"

/* An entry's `place` is an offset in days.jsonl, or this plus an index in `recent`. */
#define RECENT (INT64_C(1) << 62)

struct index_entry {
	int64_t id, place;
	int32_t date; /* 0 if the clock was not set */
	int32_t size; /* a day only grows, so of two with one id the larger is the later */
};

typedef int comparison(const void *first, const void *second);

struct day_reader {
	FILE *file;	/* NULL if there is no days.jsonl yet */
	json_t *recent; /* the days that may not be in that file */
	struct index_entry *entry;
	size_t count, room;
	comparison *order; /* the present order of the entries */
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_id(const void *first, const void *second)
{
	return COMPARE(((const struct index_entry *)first)->id,
		       ((const struct index_entry *)second)->id);
}

static int by_date(const void *first, const void *second)
{
	const struct index_entry *a = first, *b = second;

	return a->date != b->date ? COMPARE(a->date, b->date) : COMPARE(a->place, b->place);
}

static void sort(struct day_reader *reader, comparison *order)
{
	if (reader->order != order)
		qsort(reader->entry, reader->count, sizeof(struct index_entry), order);
	reader->order = order;
}

static struct index_entry entry_for(const struct day *day, int64_t place)
{
	return (struct index_entry){ day->id, place, (int32_t)(day->clock_set * day->date),
				     (int32_t)MIN(day_size(day), INT32_MAX) };
}

static void add_entry(struct day_reader *reader, const struct day *day, int64_t place)
{
	reader->entry[reader->count++] = entry_for(day, place);
	if (reader->count < reader->room)
		return;
	reader->room *= 2;
	reader->entry = reallocarray(reader->entry, reader->room, sizeof(struct index_entry));
	must(reader->entry ? 0 : -1, "realloc");
}

/* Reads one line, and returns whether it is a day. */
static bool read_day(FILE *file, struct day *day)
{
	char line[DAY_LINE_LIMIT];
	size_t length = 0;
	json_t *object;
	bool whole;

	for (int byte; (byte = getc_unlocked(file)) != EOF && byte != '\n';) {
		if (length < sizeof(line))
			line[length++] = (char)byte;
	}
	object = json_loadb(line, length, 0, NULL);
	whole = day_from_json(object, day);
	json_decref(object);
	return whole;
}

/* Returns the number of damaged lines, or -1. */
static int index_file(struct day_reader *reader, int folder)
{
	int fd = openat(folder, DAYS_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC), damaged = 0;
	struct day day;

	reader->file = fd < 0 ? NULL : fdopen(fd, "r");
	if (!reader->file)
		return file_close(fd, errno == ENOENT ? 0 : -1);
	while (!feof(reader->file) && !ferror(reader->file)) {
		off_t place = ftello(reader->file);

		if (read_day(reader->file, &day))
			add_entry(reader, &day, place);
		else /* A last line that has no end is still being written, or will be again. */
			damaged += !feof(reader->file);
	}
	return ferror(reader->file) ? -1 : damaged;
}

static int add_unfiled(json_t *recent, int folder)
{
	size_t size;
	char *text = file_read(folder, RECORDS_FILE, RECORDS_LIMIT, &size);
	json_t *document;

	if (!text)
		return errno == ENOENT ? 0 : -1;
	document = json_loadb(text, size, 0, NULL);
	json_array_extend(recent, json_object_get(document, "unfiled"));
	json_array_append(recent, json_object_get(document, "today"));
	json_decref(document);
	free(text);
	return 0;
}

static void drop_duplicates(struct day_reader *reader)
{
	struct index_entry *entry = reader->entry;
	size_t kept = 0;

	sort(reader, by_id);
	for (size_t i = 0; i < reader->count; i++) {
		if (!kept || entry[kept - 1].id != entry[i].id)
			entry[kept++] = entry[i];
		else if (entry[kept - 1].size < entry[i].size)
			entry[kept - 1] = entry[i];
	}
	reader->count = kept;
}

struct day_reader *day_reader_open(int folder, json_t *recent, int *damaged)
{
	struct day_reader *reader = must_alloc(sizeof(*reader));
	struct day day;

	reader->room = 256;
	reader->entry = must_alloc(reader->room * sizeof(struct index_entry));
	reader->recent = json_array();
	/* A day moves from records.json to days.jsonl, so in this order none can be missed. */
	*damaged = add_unfiled(reader->recent, folder) < 0 ? -1 : index_file(reader, folder);
	if (*damaged < 0) {
		day_reader_close(reader);
		return NULL;
	}
	json_array_extend(reader->recent, recent);
	for (size_t i = 0; i < json_array_size(reader->recent); i++) {
		if (day_from_json(json_array_get(reader->recent, i), &day))
			add_entry(reader, &day, RECENT + (int64_t)i);
	}
	drop_duplicates(reader);
	return reader;
}

void day_reader_close(struct day_reader *reader)
{
	int error = errno;

	if (!reader)
		return;
	if (reader->file)
		fclose(reader->file);
	json_decref(reader->recent);
	free(reader->entry);
	free(reader);
	errno = error;
}

bool day_reader_has(struct day_reader *reader, const struct day *day)
{
	struct index_entry wanted = entry_for(day, 0);
	const struct index_entry *found;

	sort(reader, by_id);
	found = bsearch(&wanted, reader->entry, reader->count, sizeof(wanted), by_id);
	return !wanted.size || (found && found->size >= wanted.size);
}

int day_reader_get(struct day_reader *reader, size_t position, struct day *day)
{
	int64_t place;

	if (position >= reader->count)
		return 0;
	sort(reader, by_date);
	place = reader->entry[position].place;
	if (place >= RECENT)
		return day_from_json(json_array_get(reader->recent, (size_t)(place - RECENT)), day);
	if (fseeko(reader->file, place, SEEK_SET) == 0 && read_day(reader->file, day))
		return 1;
	errno = EIO;
	return -1;
}
