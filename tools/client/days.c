#include <errno.h>
#include <string.h>

#include "core/catalog.h"
#include "core/event.h"
#include "daemon/storage/days.h"
#include "daemon/storage/file.h"
#include "daemon/text.h"
#include "tools/client/client.h"
#include "tools/client/days.h"

static const struct {
	const char *name;
	int width; /* in the table; negative for words */
	int decimals;
} columns[] = {
	{ "date", -10 },  { "clock", -7 }, { "game", -11 },
	{ "plays", 5 },	  { "wins", 5 },   { "best", 4 },
	{ "mean", 5, 2 }, { "coins", 5 },  { "hours_awake", 11, 1 },
	{ "faults", -8 }, { "solves", 6 }, { "hints", 5 },
};

struct day_reader *days_open(const json_t *reply, char problem[PROBLEM_SIZE])
{
	const char *path = text_of(reply, "folder");
	int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), damaged = 0;
	struct day_reader *days =
		folder < 0 ? NULL
			   : day_reader_open(folder, json_object_get(reply, "days"), &damaged);

	*problem = '\0';
	if (!flag_of(reply, "ok"))
		snprintf(problem, PROBLEM_SIZE, "%s", text_of(reply, "message"));
	else if (!days)
		snprintf(problem, PROBLEM_SIZE, "cannot read the history in %s: %s; %s", path,
			 strerror(errno), errno == EACCES ? "use sudo" : "check the SD card");
	else if (damaged)
		snprintf(problem, PROBLEM_SIZE,
			 "%d damaged lines of %s/" DAYS_FILE " are left out; check the SD card",
			 damaged, path);
	text_sanitize(problem);
	file_close(folder, 0);
	return days;
}

/* Writes a row of the table or the CSV. With no row, writes the columns' names. */
static void write_cells(const json_t *row, bool csv, FILE *out)
{
	for (int column = 0; column < LENGTH(columns); column++) {
		const char *name = columns[column].name;
		const json_t *value = json_object_get(row, name);
		int width = csv ? 0 : columns[column].width;

		if (column)
			fputc(csv ? ',' : ' ', out);
		if (json_is_number(value))
			fprintf(out, "%*.*f", width, columns[column].decimals,
				json_number_value(value));
		else
			fprintf(out, "%*s", width, row ? text_of(row, name) : name);
	}
	fputs(csv ? "\r\n" : "\n", out);
}

/* Takes over `cells`, and writes them as a row of that day. */
static void write_row(struct days_report *report, const struct day *day, json_t *cells, FILE *out)
{
	json_t *row = json_pack("{ss ss}", "date", day_date(day, (char[16]){ 0 }), "clock",
				day->clock_set ? "set" : "not set");

	json_object_update_new(row, cells);
	if (report->form == DAYS_JSON) {
		fputs(report->has_rows ? "," : "", out);
		json_dumpf(row, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
	} else {
		write_cells(row, report->form == DAYS_CSV, out);
	}
	report->has_rows = true;
	json_decref(row);
}

/* What belongs to the whole day is only in its first row, so that each column adds up rightly. */
static void write_day(struct days_report *report, const struct day *day, FILE *out)
{
	char codes[3 * FAULT_COUNT + 1] = " ", *end = codes;
	json_t *whole_day;

	FOR_EACH_BIT(fault, day->faults & FIRST_BITS(FAULT_COUNT))
		end += sprintf(end, " E%c", '1' + fault);
	whole_day = json_pack("{sI sf ss sI sI}", "coins", (json_int_t)day->coins, "hours_awake",
			      (double)day->minutes_awake / 60, "faults", codes + 1, "solves",
			      (json_int_t)day->solves, "hints", (json_int_t)day->hints);
	for (int id = 0; id < catalog_count; id++) {
		const struct score *score = &day->game[id];
		json_t *cells;

		if (!score->plays)
			continue;
		cells = json_pack("{ss sI sI sI sf}", "game", catalog_game(id)->name, "plays",
				  (json_int_t)score->plays, "wins", (json_int_t)score->wins, "best",
				  (json_int_t)score->best, "mean",
				  (double)score->points / (double)score->plays);
		json_object_update_new(cells, whole_day);
		whole_day = NULL;
		write_row(report, day, cells, out);
	}
	if (whole_day)
		write_row(report, day, whole_day, out);
}

/* Reads the next date, with all its parts added up. Returns like day_reader_get(). */
static int read_date(struct days_report *report, struct day *day)
{
	int result = day_reader_get(report->days, report->position++, day), more = 0;
	struct day part;

	/* A clock that is not set shows the same date at each power-on, so those stay apart. */
	while (result > 0 && day->clock_set &&
	       (more = day_reader_get(report->days, report->position, &part)) > 0 &&
	       part.date == day->date) {
		fields_merge(day_layout, day, &part, 0);
		report->position++;
	}
	return more < 0 ? -1 : result;
}

int days_write_part(struct days_report *report, FILE *out)
{
	struct day day;
	int result;

	if (report->ended)
		return 0;
	if (!report->position && report->form == DAYS_JSON)
		fputs("{\"ok\":true,\"days\":[", out);
	else if (!report->position)
		write_cells(NULL, report->form == DAYS_CSV, out);
	result = read_date(report, &day);
	if (result > 0)
		write_day(report, &day, out);
	report->ended = result == 0;
	if (report->ended && report->form == DAYS_JSON)
		fputs("]}\n", out);
	return result < 0 ? -1 : 1;
}

int days_write(struct day_reader *days, enum days_form form, FILE *out)
{
	struct days_report report = { days, form };
	int result;

	while ((result = days_write_part(&report, out)) > 0 && !ferror(out))
		;
	return MIN(result, 0);
}
