#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/must.h"
#include "records/days.h"
#include "records/reader.h"

/* The state of one reading. */
struct summing {
	enum unit unit;
	day_handler *handler;
	void *context;
	struct day sum;
	int64_t group;
	bool has_sum, stopped;
};

void reader_open(struct reader *reader, const char *folder)
{
	struct history_db *history = &reader->history;
	char *path = must_format("%s/" HISTORY_FILE, folder);

	if (access(path, F_OK) == 0 || errno != ENOENT)
		history_open(history, path, SQLITE_OPEN_READONLY);
	free(path);
	history_run(history, "PRAGMA temp_store = MEMORY; BEGIN");
	if (history_number(history, HISTORY_QUERY(history, "PRAGMA user_version", 0)) >
	    HISTORY_VERSION)
		history_check(history, SQLITE_FORMAT);
}

void reader_close(struct reader *reader)
{
	history_close(&reader->history);
	free(reader->recent);
	*reader = (struct reader){ .history = reader->history };
}

bool reader_is_in_step(struct reader *reader, const struct records *records)
{
	struct history_db *history = &reader->history;

	return !history_number(history, HISTORY_QUERY(history,
						      "SELECT 1 FROM replaced, summary"
						      " WHERE card = ? AND restore > ?",
						      records->origin, records->restores));
}

static int64_t true_date(const struct day *day)
{
	return day->clock_set ? day->date : 0;
}

static struct day *find_recent(const struct reader *reader, int64_t id)
{
	for (size_t i = 0; i < reader->recent_count; i++) {
		if (reader->recent[i].id == id)
			return &reader->recent[i];
	}
	return NULL;
}

bool reader_has(struct reader *reader, const struct day *day)
{
	const struct day *recent = find_recent(reader, day->id);

	return day_size(day) <=
	       (recent ? day_size(recent) : history_size(&reader->history, day->id));
}

/* The list is short and nearly in order, and days of one date must keep their order. */
static void sort_recent(struct reader *reader)
{
	for (size_t i = 1; i < reader->recent_count; i++) {
		for (struct day *day = &reader->recent[i];
		     day > reader->recent && true_date(day - 1) > true_date(day); day--) {
			struct day later = day[-1];

			day[-1] = *day;
			*day = later;
		}
	}
}

void reader_add_recent(struct reader *reader, const json_t *days)
{
	struct history_db *history = &reader->history;
	int64_t last_date = history_number(
		history, HISTORY_QUERY(history, "SELECT last_own_date FROM summary", 0));
	const json_t *object;
	struct day day;
	size_t i;

	reader->recent = must_alloc((json_array_size(days) + 1) * sizeof(day));
	json_array_foreach(days, i, object) {
		struct day *earlier;

		if (!day_from_json(object, &day))
			continue;
		earlier = find_recent(reader, day.id);
		/* Today is listed even while it is empty. */
		if ((earlier || history_size(history, day.id)) && reader_has(reader, &day))
			continue;
		day.earliest = day.clock_set ? 0 : last_date;
		last_date = day.clock_set ? day.date : last_date;
		*(earlier ? earlier : &reader->recent[reader->recent_count++]) = day;
	}
	sort_recent(reader);
}

static int64_t group_of(const struct day *day, enum unit unit)
{
	time_t midnight = (time_t)(day->date * 86400);
	struct tm parts = { 0 };

	if (unit == UNIT_PART || !day->clock_set)
		return -1 - day->id;
	if (unit == UNIT_DAY)
		return day->date;
	gmtime_r(&midnight, &parts);
	return unit == UNIT_YEAR ? parts.tm_year : 12 * parts.tm_year + parts.tm_mon;
}

static void end_sum(struct summing *summing)
{
	if (summing->has_sum && !summing->stopped)
		summing->stopped = !summing->handler(summing->context, &summing->sum);
	summing->has_sum = false;
}

/* Makes sure that the sum is the one to which `day` belongs. */
static void begin_part(struct summing *summing, const struct day *day)
{
	int64_t group = group_of(day, summing->unit);

	if (summing->has_sum && group == summing->group)
		return;
	end_sum(summing);
	summing->sum = (struct day){ .id = day->id,
				     .date = day->date,
				     .clock_set = day->clock_set,
				     .earliest = day->earliest,
				     .latest = day->latest };
	summing->group = group;
	summing->has_sum = true;
}

/* Returns whether a sum includes the games of this preset. */
static bool meet_preset(const struct reader *reader, const char *preset)
{
	if (reader->presets && !json_object_get(reader->presets, preset))
		json_object_set_new(reader->presets, preset, json_true());
	return !reader->preset || strcmp(preset, reader->preset) == 0;
}

static void add_recent_day(const struct reader *reader, const struct day *day,
			   struct summing *summing)
{
	struct day chosen = *day;

	memset(chosen.game, 0, sizeof(chosen.game));
	memset(chosen.detail, 0, sizeof(chosen.detail));
	memset(chosen.row, 0, sizeof(chosen.row));
	for (int i = 0; i < DAY_ROWS && day->row[i].preset[0]; i++) {
		if (meet_preset(reader, day->row[i].preset))
			day_add(&chosen, &day->row[i]);
	}
	begin_part(summing, day);
	fields_merge(day_layout, &summing->sum, &chosen, 0);
	summing->sum.unknown |= day->unknown;
	if (summing->unit == UNIT_PART)
		memcpy(summing->sum.row, chosen.row, sizeof(chosen.row));
}

/* Adds the recent days from `next` on that are in the range. Returns the first that is later. */
static size_t add_recent(const struct reader *reader, size_t next, struct dates dates,
			 struct summing *summing)
{
	for (; next < reader->recent_count && true_date(&reader->recent[next]) <= dates.last;
	     next++) {
		const struct day *day = &reader->recent[next];

		if (true_date(day) >= dates.first)
			add_recent_day(reader, day, summing);
	}
	return next;
}

bool reader_sum(struct reader *reader, struct dates dates, enum unit unit, day_handler *handler,
		void *context)
{
	struct history_db *history = &reader->history;
	sqlite3_stmt *row =
		HISTORY_QUERY(history, HISTORY_SELECT "true_date BETWEEN ? AND ?" HISTORY_ORDER,
			      dates.first, dates.last);
	struct summing summing = { unit, handler, context };
	struct day label = { .id = -1 };
	bool is_replaced = false;
	size_t next = 0;

	while (!summing.stopped && history_next(history, row)) {
		bool is_new_day = sqlite3_column_int64(row, 0) != label.id;
		const char *preset = history_row_preset(row);

		if (is_new_day) {
			history_row_label(row, &label);
			next = add_recent(reader, next,
					  (struct dates){ dates.first, true_date(&label) - 1 },
					  &summing);
			is_replaced = find_recent(reader, label.id);
		}
		if (is_new_day && !is_replaced) {
			begin_part(&summing, &label);
			history_row_add_day(row, &summing.sum);
		}
		if (!is_replaced && preset && meet_preset(reader, preset))
			history_row_add_game(row, &summing.sum, unit == UNIT_PART);
	}
	add_recent(reader, next, dates, &summing);
	end_sum(&summing);
	return !summing.stopped && !history->error;
}

struct survey reader_survey(struct reader *reader)
{
	struct history_db *history = &reader->history;
	sqlite3_stmt *row =
		HISTORY_QUERY(history,
			      "SELECT (SELECT min(true_date) FROM days WHERE true_date > 0),"
			      " (SELECT max(true_date) FROM days), coins, plays, damaged_lines"
			      " FROM summary",
			      0);
	struct survey survey = { 0 };

	if (history_next(history, row))
		survey = (struct survey){ .earliest = sqlite3_column_int(row, 0),
					  .latest = sqlite3_column_int(row, 1),
					  .coins = sqlite3_column_int64(row, 2),
					  .plays = sqlite3_column_int64(row, 3),
					  .damaged_lines = sqlite3_column_int(row, 4) };
	for (size_t i = 0; i < reader->recent_count; i++) {
		const struct day *day = &reader->recent[i];
		struct day filed;

		history_get(history, day->id, &filed);
		survey.coins += day->coins - filed.coins;
		survey.plays += plays_of(day->game) - plays_of(filed.game);
		survey.latest = MAX(survey.latest, true_date(day));
		if (day->clock_set && (!survey.earliest || day->date < survey.earliest))
			survey.earliest = day->date;
	}
	return survey;
}
