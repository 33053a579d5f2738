#include <limits.h>
#include <string.h>

#include "common/must.h"
#include "core/catalog.h"
#include "protocol/message.h"
#include "protocol/public.h"
#include "records/days.h"
#include "tools/shared/days.h"
#include "tools/shared/periods.h"
#include "tools/web/report.h"
#include "tools/web/settings/ask.h"

#define JSON "application/json"
#define CSV "text/csv" UTF8
#define BAD_RANGE "that is not a range of dates; write from=2026-01-01&to=2026-01-31"

/* Each job is a process of its own. */
static struct holdings holdings;

struct sums {
	struct table table;
	struct dates dates;
	bool is_public;
	FILE *out;
	struct day undated, undated_in_range;
};

/* Reads the arguments `from`, `to` and `undated`. Returns false if they are not a range. */
static bool read_dates(const struct http_request *request, struct dates *dates)
{
	const char *from = query_argument(request, "from"), *to = query_argument(request, "to");
	bool is_valid;

	*dates = query_argument(request, "undated") ? NO_DATE : ALL_DATES;
	is_valid = (!from || date_parse(from, &dates->first)) &&
		   (!to || date_parse(to, &dates->last)) && dates->first <= dates->last;
	if (from || to)
		dates->first = MAX(dates->first, 1);
	return is_valid;
}

/* Returns the dialect that the argument `csv` asks for, or else the config's. */
static enum table_form csv_form(const struct http_request *request)
{
	const char *dialect = query_argument(request, "csv");

	if (dialect && strcmp(dialect, "comma") == 0)
		return TABLE_COMMAS;
	return dialect && strcmp(dialect, "semicolon") == 0 ? TABLE_SEMICOLONS
							    : table_csv_form(holdings.reply);
}

static json_t *date_or_null(int64_t date)
{
	return date ? json_string(date_text(date, (char[DATE_SIZE]){ 0 })) : json_null();
}

/* Names the figures that some days of a sum lack. Such a figure may be higher than it is shown. */
static json_t *list_unknown(const struct day *sum)
{
	json_t *names = json_array(), *more;

	more = json_pack(sum->unknown & UNKNOWN_SINCE_1_2 ? "[sss]" : "[]", "hints", "solves",
			 "credits_spent");
	json_array_extend(names, more);
	json_decref(more);
	more = json_pack(sum->unknown & UNKNOWN_SINCE_1_3 ? "[sss]" : "[]", "free_credits",
			 "scores", "play_ms");
	json_array_extend(names, more);
	json_decref(more);
	return names;
}

static json_t *describe_without_games(const struct sums *sums, const struct day *sum)
{
	bool hides_free = sum->unknown & UNKNOWN_SINCE_1_3 && !sum->free_credits;
	json_t *whole =
		json_pack("{ss sb sI so? sI sI sI sI so}", "date",
			  date_text(sum->date, (char[DATE_SIZE]){ 0 }), "clock_set",
			  sum->clock_set != 0, "coins", (json_int_t)sum->coins, "free_credits",
			  hides_free ? NULL : json_integer(sum->free_credits), "hints",
			  (json_int_t)sum->hints, "solves", (json_int_t)sum->solves,
			  "minutes_awake", (json_int_t)sum->minutes_awake, "faults",
			  (json_int_t)sum->faults, "unknown", list_unknown(sum));
	json_t *shown = sums->is_public ? public_day(whole) : json_incref(whole);

	json_decref(whole);
	return shown;
}

/* Returns the games as JSON text, which the caller frees. They are the bulk of a long report. */
static char *describe_games(const struct sums *sums, const struct day *sum)
{
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);

	day_print_games(out, sum, sums->is_public ? public_shows_score : NULL);
	fclose(out);
	return text;
}

static json_t *describe(const struct sums *sums, const struct day *sum)
{
	json_t *object = describe_without_games(sums, sum);
	char *games = describe_games(sums, sum);

	json_object_set_new(object, "games", json_loads(games, 0, NULL));
	free(games);
	return object;
}

static void add_day(struct day *sum, const struct day *day)
{
	fields_merge(day_layout, sum, day, 0);
	sum->unknown |= day->unknown;
}

static bool write_sum(void *context, const struct day *sum)
{
	struct sums *sums = context;
	char *games = describe_games(sums, sum);

	table_open_row(&sums->table, describe_without_games(sums, sum), sums->out);
	fprintf(sums->out, ",\"games\":%s}", games);
	free(games);
	return true;
}

static bool add_undated(void *context, const struct day *day)
{
	struct sums *sums = context;
	/* A clock that was wrong may have put the two dates the other way round. */
	int64_t latest = day->latest ? MAX(day->latest, day->earliest) : INT32_MAX;

	add_day(&sums->undated, day);
	if (MIN(day->earliest, day->latest ? day->latest : latest) <= sums->dates.last &&
	    latest >= sums->dates.first)
		add_day(&sums->undated_in_range, day);
	return true;
}

static json_t *list_keys(json_t *object)
{
	json_t *keys = json_array();

	for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
		json_array_append_new(keys, json_string(json_object_iter_key(at)));
	return keys;
}

/* Names the presets that were played, and says what the rows leave out. */
static json_t *describe_gaps(const struct sums *sums)
{
	const struct counts *counts = &holdings.records.counts;
	struct survey survey = reader_survey(&holdings.history);
	json_t *missing = json_pack("{sI}", "plays",
				    (json_int_t)MAX(plays_of(counts->game) - survey.plays, 0));

	if (!sums->is_public)
		json_object_set_new(missing, "coins",
				    json_integer(MAX(counts->meters.coins - survey.coins, 0)));
	return json_pack("{so so so so sI so so}", "presets", list_keys(holdings.history.presets),
			 "undated", describe(sums, &sums->undated), "undated_in_range",
			 describe(sums, &sums->undated_in_range), "missing", missing, "damaged",
			 (json_int_t)survey.damaged_lines, "earliest",
			 date_or_null(survey.earliest), "latest", date_or_null(survey.latest));
}

static bool read_unit(const struct http_request *request, enum unit *unit)
{
	static const char *const names[] = {
		[UNIT_DAY] = "day", [UNIT_MONTH] = "month", [UNIT_YEAR] = "year"
	};
	const char *by = query_argument(request, "by");

	for (*unit = UNIT_DAY; by && *unit <= UNIT_YEAR && strcmp(by, names[*unit]) != 0; ++*unit)
		;
	return *unit <= UNIT_YEAR;
}

json_t *report_sums(const struct task *task)
{
	static struct sums sums = { .table = { "rows", .form = TABLE_JSON } };
	enum unit unit;

	if (!read_dates(task->request, &sums.dates))
		return make_refusal("usage", BAD_RANGE);
	if (!read_unit(task->request, &unit))
		return make_refusal("usage", "write by=day, by=month or by=year");
	sums.is_public = task->request->role == ROLE_PUBLIC;
	if (holdings_open(&holdings, task->socket, true)) {
		holdings.history.preset = query_argument(task->request, "preset");
		holdings.history.presets = json_object();
		sums.out = task_download(JSON, NULL);
		table_begin(&sums.table, sums.out);
		reader_sum(&holdings.history,
			   (struct dates){ MAX(sums.dates.first, 1), sums.dates.last }, unit,
			   write_sum, &sums);
		reader_sum(&holdings.history, NO_DATE, UNIT_PART, add_undated, &sums);
		table_end(&sums.table, describe_gaps(&sums), sums.out);
		json_decref(holdings.history.presets);
	}
	return task_finish(&holdings);
}

/* Begins a CSV whose name has the cabinet's, and the game, the preset and the dates that it covers.
 */
static FILE *begin_csv(const char *what, const struct days_choice *choice)
{
	const char *game = choice->game, *preset = choice->preset;
	struct dates dates = choice->dates;
	struct survey survey = reader_survey(&holdings.history);
	int64_t first = dates.first > 1 ? dates.first : survey.earliest;
	int64_t last = dates.last < ALL_DATES.last ? dates.last : survey.latest;
	char range[3 * DATE_SIZE] = "undated", name[NAME_MAX];

	if (first && last)
		snprintf(range, sizeof(range), "%s-to-%s", date_text(first, (char[DATE_SIZE]){ 0 }),
			 date_text(last, (char[DATE_SIZE]){ 0 }));
	snprintf(name, sizeof(name), "simon-%s-%s%s%.20s%s%.63s-%s.csv", what,
		 text_of(holdings.reply, "name"), game ? "-" : "", game ? game : "",
		 preset ? "-" : "", preset ? preset : "", dates.last ? range : "undated");
	return task_download(CSV, name);
}

/* Reads the arguments of a CSV of days. Returns a refusal, or NULL. */
static json_t *read_choice(const struct http_request *request, struct days_choice *choice)
{
	choice->game = query_argument(request, "game");
	choice->preset = query_argument(request, "preset");
	choice->is_public = request->role == ROLE_PUBLIC;
	if (!read_dates(request, &choice->dates))
		return make_refusal("usage", BAD_RANGE);
	return !choice->game || catalog_find(choice->game) >= 0
		       ? NULL
		       : make_refusal("usage",
				      "that is not a game; write one such as game=classic");
}

json_t *report_days(const struct task *task)
{
	struct days_choice choice;
	json_t *refusal = read_choice(task->request, &choice);

	if (refusal)
		return refusal;
	if (holdings_open(&holdings, task->socket, true))
		days_write(&holdings, choice, csv_form(task->request), begin_csv("days", &choice));
	return task_finish(&holdings);
}

static bool add_to_total(void *total, const struct day *sum)
{
	add_day(total, sum);
	return true;
}

static void write_scores(const struct days_choice *choice, enum table_form form, FILE *out)
{
	static const struct column columns[] = {
		{ "game" }, { "score" }, { "games" }, { "cabinet", .is_name = true }, { 0 },
	};
	struct table table = { "scores", columns, form, holdings.reply };
	static struct day total;

	holdings.history.preset = choice->preset;
	reader_sum(&holdings.history, choice->dates, UNIT_YEAR, add_to_total, &total);
	table_begin(&table, out);
	for (int id = 0; id < catalog_count; id++) {
		const char *game = catalog_game(id)->name;
		const int64_t *scores = total.game[id].scores;
		int count = !choice->game || strcmp(choice->game, game) == 0 ? MAX_STEPS + 1 : 0;

		while (count && !scores[count - 1])
			count--;
		for (int score = 0; score < count; score++)
			table_row(&table,
				  json_pack("{ss si sI}", "game", game, "score", score, "games",
					    (json_int_t)scores[score]),
				  out);
	}
}

json_t *report_scores(const struct task *task)
{
	struct days_choice choice;
	json_t *refusal = read_choice(task->request, &choice);

	if (refusal)
		return refusal;
	if (holdings_open(&holdings, task->socket, true))
		write_scores(&choice, csv_form(task->request), begin_csv("scores", &choice));
	return task_finish(&holdings);
}

json_t *report_periods(const struct task *task)
{
	if (holdings_open(&holdings, task->socket, false))
		periods_write(&holdings, TABLE_JSON, task_download(JSON, NULL));
	return task_finish(&holdings);
}

json_t *report_periods_csv(const struct task *task)
{
	char name[NAME_MAX];
	long long last;

	if (holdings_open(&holdings, task->socket, false)) {
		last = period_number(&holdings.records.counts.meters);
		snprintf(name, sizeof(name), "simon-periods-%s-%lld-to-%lld.csv",
			 text_of(holdings.reply, "name"), MAX(last - KEPT_PERIODS, 1), last);
		periods_write(&holdings, csv_form(task->request), task_download(CSV, name));
	}
	return task_finish(&holdings);
}
