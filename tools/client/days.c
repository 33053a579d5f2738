#include <stdlib.h>
#include <string.h>

#include "core/catalog.h"
#include "core/event.h"
#include "daemon/storage/days.h"
#include "tools/client/days.h"

static const struct {
	const char *name;
	int width; /* in the table; negative for words */
	int decimals;
} columns[] = {
	{ "date", -10 },  { "clock", -7 }, { "game", -11 },
	{ "plays", 5 },	  { "wins", 5 },   { "best", 4 },
	{ "mean", 5, 2 }, { "coins", 5 },  { "hours_awake", 11, 1 },
	{ "faults", -1 },
};

struct entry {
	struct day day;
	size_t place;
};

/* Dates from a clock that was not set come first, in the order in which they were filed. */
static int compare(const void *first, const void *second)
{
	const struct entry *a = first, *b = second;
	int64_t a_date = a->day.clock_set * a->day.date, b_date = b->day.clock_set * b->day.date;

	if (a_date != b_date)
		return a_date < b_date ? -1 : 1;
	return a->place < b->place ? -1 : 1;
}

static json_t *start_row(json_t *rows, const struct day *day)
{
	json_t *row = json_pack("{ss ss}", "date", day_date(day, (char[16]){ 0 }), "clock",
				day->clock_set ? "set" : "not set");

	json_array_append_new(rows, row);
	return row;
}

static void add_rows(json_t *rows, const struct day *day)
{
	json_t *first = start_row(rows, day), *row = first;
	char codes[3 * FAULT_COUNT + 1] = " ", *end = codes;

	for (int id = 0; id < catalog_count; id++) {
		const struct score *score = &day->game[id];

		if (!score->plays)
			continue;
		json_object_update_new(row ? row : start_row(rows, day),
				       json_pack("{ss sI sI sI sf}", "game", catalog_game(id)->name,
						 "plays", (json_int_t)score->plays, "wins",
						 (json_int_t)score->wins, "best",
						 (json_int_t)score->best, "mean",
						 (double)score->points / (double)score->plays));
		row = NULL;
	}
	FOR_EACH_BIT(fault, day->faults & FIRST_BITS(FAULT_COUNT))
		end += sprintf(end, " E%c", '1' + fault);
	json_object_update_new(first, json_pack("{sI sf ss}", "coins", (json_int_t)day->coins,
						"hours_awake", (double)day->minutes_awake / 60,
						"faults", codes + 1));
}

json_t *days_rows(const json_t *backup)
{
	const json_t *days = json_object_get(backup, "days");
	size_t count = json_array_size(days);
	struct entry *entries = calloc(count + 1, sizeof(*entries));
	json_t *rows;

	if (!entries)
		return NULL;
	for (size_t i = 0; i < count; i++) {
		day_from_json(json_array_get(days, i), &entries[i].day);
		entries[i].place = i;
	}
	qsort(entries, count, sizeof(*entries), compare);
	rows = json_array();
	for (size_t i = 0; i < count; i++) {
		struct day *day = &entries[i].day, *next = &entries[i + 1].day;

		/* A clock that is not set shows the same date at each power-on. */
		if (day->clock_set && next->clock_set && day->date == next->date)
			day_add(next, day);
		else
			add_rows(rows, day);
	}
	free(entries);
	return rows;
}

/* With no row, the column's name. */
static const char *cell(const json_t *row, int column, char text[32])
{
	const json_t *value = json_object_get(row, columns[column].name);

	if (!row)
		return columns[column].name;
	if (!json_is_number(value))
		return value ? json_string_value(value) : "";
	snprintf(text, 32, "%.*f", columns[column].decimals, json_number_value(value));
	return text;
}

static void write_rows(const json_t *rows, bool csv, FILE *out)
{
	for (size_t line = 0; line <= json_array_size(rows); line++) {
		const json_t *row = line ? json_array_get(rows, line - 1) : NULL;

		for (int column = 0; column < LENGTH(columns); column++) {
			fputs(!column ? "" : csv ? "," : " ", out);
			fprintf(out, "%*s", csv ? 0 : columns[column].width,
				cell(row, column, (char[32]){ 0 }));
		}
		fputs(csv ? "\r\n" : "\n", out);
	}
}

void days_write_csv(const json_t *rows, FILE *out)
{
	write_rows(rows, true, out);
}

void days_write_table(const json_t *rows, FILE *out)
{
	write_rows(rows, false, out);
}
