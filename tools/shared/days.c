#include <errno.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "core/catalog.h"
#include "core/event.h"
#include "protocol/message.h"
#include "protocol/public.h"
#include "records/days.h"
#include "tools/shared/days.h"

static const struct column columns[] = {
	{ "date", -10 },	 { "clock", -7 }, { "game", -11 },
	{ "plays", 5 },		 { "wins", 5 },	  { "best", 4 },
	{ "mean", 5, 2 },	 { "coins", 5 },  { "hours_awake", 11, 1 },
	{ "faults", -8 },	 { "solves", 6 }, { "hints", 5 },
	{ "credits_spent", 13 }, { 0 },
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

/* Takes over `cells`, and writes them as a row of that day. */
static void write_row(struct days_report *report, const struct day *day, json_t *cells, FILE *out)
{
	json_t *row = json_pack("{ss ss}", "date", day_date(day, (char[16]){ 0 }), "clock",
				day->clock_set ? "set" : "not set");

	json_object_update_new(row, cells);
	table_row(&report->table, report->is_public ? public_day(row) : json_incref(row), out);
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

		if (!score->plays && !score->credits_spent)
			continue;
		cells = json_pack("{ss sI sI sI sf sI}", "game", catalog_game(id)->name, "plays",
				  (json_int_t)score->plays, "wins", (json_int_t)score->wins, "best",
				  (json_int_t)score->best, "mean",
				  (double)score->points / (double)MAX(score->plays, 1),
				  "credits_spent", (json_int_t)score->credits_spent);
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
	if (!report->position) {
		report->table = (struct table){ "days", columns, report->form };
		table_begin(&report->table, out);
	}
	result = read_date(report, &day);
	if (result > 0)
		write_day(report, &day, out);
	report->ended = result == 0;
	if (report->ended)
		table_end(&report->table, out);
	return result < 0 ? -1 : 1;
}

int days_write(struct day_reader *days, enum table_form form, FILE *out)
{
	struct days_report report = { .days = days, .form = form };
	int result;

	while ((result = days_write_part(&report, out)) > 0 && !ferror(out))
		;
	return MIN(result, 0);
}
