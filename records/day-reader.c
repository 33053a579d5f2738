#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "common/must.h"
#include "records/copies.h"
#include "records/day-reader.h"
#include "records/days.h"

/* An entry's `place` is an offset in days.jsonl, or this plus an index in `recent`. */
#define RECENT (INT64_C(1) << 62)
/* One step of indexing takes under a millisecond. Work is counted in lines that are skipped. */
#define STEP_WORK 400
#define PARSING_WORK 20
#define NOT_PARSED (-1)

struct index_entry {
	int64_t id, place;
	int32_t date; /* 0 if the clock was not set */
	int32_t size; /* a day only grows, so of two with one id the larger is the later */
};

typedef int comparison(const void *first, const void *second);

struct day_reader {
	FILE *file;	/* NULL if there is no days.jsonl yet */
	json_t *recent; /* the days that may not be in that file */
	struct day_range range;
	struct day_survey survey;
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

/* Notes the day's date in the survey, and returns whether the day is in the range. */
static bool note_day(struct day_reader *reader, const struct day *day)
{
	if (!day->clock_set)
		return reader->range.undated;
	reader->survey.latest = MAX(reader->survey.latest, day->date);
	return day->date >= reader->range.first && day->date <= reader->range.last;
}

static void add_entry(struct day_reader *reader, struct index_entry entry)
{
	reader->entry[reader->count++] = entry;
	if (reader->count < reader->room)
		return;
	reader->room *= 2;
	reader->entry = reallocarray(reader->entry, reader->room, sizeof(struct index_entry));
	must(reader->entry ? 0 : -1, "realloc");
}

/* Reads one line, and returns its length. The end of a line that is too long is dropped. */
static size_t read_line(FILE *file, char line[DAY_LINE_LIMIT + 1])
{
	off_t start = ftello(file);
	size_t length;

	*line = '\0';
	if (!fgets(line, DAY_LINE_LIMIT + 1, file))
		return 0;
	/* A damaged line may hold zero bytes, so strlen() would not do. */
	length = (size_t)(ftello(file) - start);
	if (line[length - 1] == '\n')
		return length - 1;
	for (int byte = 0; byte != EOF && byte != '\n';)
		byte = getc(file);
	return length;
}

static bool parse_day(const char *line, size_t length, struct day *day)
{
	json_t *object = json_loadb(line, length, 0, NULL);
	bool whole = day_from_json(object, day);

	json_decref(object);
	return whole;
}

/* Returns the text of a key's value, or "". A key that comes twice shows two lines run together. */
static const char *find_value(const char *line, const char *quoted_key)
{
	const char *key = strstr(line, quoted_key), *rest = key ? key + strlen(quoted_key) : "";

	return strstr(rest, quoted_key) ? "" : rest + strspn(rest, ": \"");
}

/* Finds a line's id and date without parsing it, which takes many times as long. */
static bool peek_day(const char *line, size_t length, struct day *day)
{
	const char *clock_set = find_value(line, "\"clock_set\"");

	day->id = strtoll(find_value(line, "\"id\""), NULL, 10);
	day->clock_set = *clock_set == 't';
	return length && line[length - 1] == '}' && day->id > 0 && *clock_set &&
	       day_parse_date(find_value(line, "\"date\""), '"', &day->date);
}

/* Indexes the next line. Returns whether it had to be parsed. */
static bool index_line(struct day_reader *reader)
{
	char line[DAY_LINE_LIMIT + 1];
	off_t place = ftello(reader->file);
	size_t length = read_line(reader->file, line);
	struct day day;
	bool peeked = !feof(reader->file) && peek_day(line, length, &day);

	if (peeked && !note_day(reader, &day))
		return false;
	if (peeked && reader->range.parse_late) {
		add_entry(reader,
			  (struct index_entry){ day.id, place, (int32_t)(day.clock_set * day.date),
						NOT_PARSED });
		return false;
	}
	/* A last line that has no end is still being written, or will be again. */
	if (!parse_day(line, length, &day))
		reader->survey.damaged += !feof(reader->file);
	else if (note_day(reader, &day))
		add_entry(reader, entry_for(&day, place));
	return true;
}

static bool read_day_at(FILE *file, int64_t place, struct day *day)
{
	char line[DAY_LINE_LIMIT + 1];

	return fseeko(file, place, SEEK_SET) == 0 && parse_day(line, read_line(file, line), day);
}

/* Returns the size of an entry's day. A damaged line gets -1, so that any other version wins. */
static int64_t size_of(struct day_reader *reader, const struct index_entry *entry)
{
	struct day day;

	if (entry->size != NOT_PARSED)
		return entry->size;
	return read_day_at(reader->file, entry->place, &day) ? day_size(&day) : -1;
}

static int open_file(struct day_reader *reader, int folder)
{
	int fd = openat(folder, DAYS_FILE, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	reader->file = fd < 0 ? NULL : fdopen(fd, "r");
	return reader->file ? 0 : file_close(fd, errno == ENOENT ? 0 : -1);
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
		else if (size_of(reader, &entry[kept - 1]) < size_of(reader, &entry[i]))
			entry[kept - 1] = entry[i];
	}
	reader->count = kept;
}

struct day_reader *day_reader_begin(int folder, json_t *recent, struct day_range range)
{
	struct day_reader *reader = must_alloc(sizeof(*reader));

	reader->range = range;
	reader->room = 256;
	reader->entry = must_alloc(reader->room * sizeof(struct index_entry));
	reader->recent = json_array();
	/* A day moves from records.json to days.jsonl, so in this order none can be missed. */
	if (add_unfiled(reader->recent, folder) < 0 || open_file(reader, folder) < 0) {
		day_reader_close(reader);
		return NULL;
	}
	json_array_extend(reader->recent, recent);
	return reader;
}

int day_reader_index(struct day_reader *reader)
{
	struct day day;

	for (int work = 0; reader->file && !feof(reader->file);) {
		work += index_line(reader) ? PARSING_WORK : 1;
		if (ferror(reader->file))
			return -1;
		if (work >= STEP_WORK)
			return 1;
	}
	for (size_t i = 0; i < json_array_size(reader->recent); i++) {
		if (day_from_json(json_array_get(reader->recent, i), &day) &&
		    note_day(reader, &day))
			add_entry(reader, entry_for(&day, RECENT + (int64_t)i));
	}
	drop_duplicates(reader);
	return 0;
}

struct day_survey day_reader_survey(const struct day_reader *reader)
{
	return reader->survey;
}

struct day_reader *day_reader_open(int folder, json_t *recent, int *damaged)
{
	struct day_reader *reader = day_reader_begin(folder, recent, ALL_DAYS);
	int result = reader ? 1 : -1;

	while (result > 0)
		result = day_reader_index(reader);
	*damaged = result < 0 ? -1 : reader->survey.damaged;
	if (result == 0)
		return reader;
	day_reader_close(reader);
	return NULL;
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
	if (read_day_at(reader->file, place, day))
		return 1;
	if (reader->entry[position].size != NOT_PARSED || ferror(reader->file)) {
		errno = EIO;
		return -1;
	}
	reader->survey.damaged++;
	*day = (struct day){ 0 };
	return 1;
}
