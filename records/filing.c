#include <inttypes.h>
#include <stdlib.h>

#include "common/must.h"
#include "core/catalog.h"
#include "records/days.h"
#include "records/filing.h"
#include "records/restoring.h"

#define TEXT_OF(number) #number
#define SET_VERSION(number) "PRAGMA user_version = " TEXT_OF(number) ";"

static const char schema[] =
	/* `serial` is the order of filing, and `size` is day_size(). */
	"CREATE TABLE days (serial INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, size, date,"
	" clock_set, earliest, latest, unknown, coins, free_credits, hints, solves, minutes_awake,"
	" faults, true_date INTEGER NOT NULL);"
	/* `true_date` is the date, or 0 if the clock was not set. */
	"CREATE INDEX days_by_date ON days (true_date);"
	"CREATE TABLE games (serial INTEGER, game TEXT, plays, wins, points, credits_spent, best,"
	" timed_plays, play_ms, scores TEXT, preset TEXT, PRIMARY KEY (serial, game, preset))"
	" WITHOUT ROWID;"
	/* The days as they were before each restore, in JSON; NULL for a day that it added. */
	"CREATE TABLE replaced (restore INTEGER, id INTEGER, day TEXT, PRIMARY KEY (restore, id))"
	" WITHOUT ROWID;"
	/* One row: the card that made those restores, and what the history knows of itself. */
	"CREATE TABLE summary (card, last_own_date, damaged_lines, coins, plays);"
	"INSERT INTO summary VALUES (0, 0, 0, 0, 0);" SET_VERSION(HISTORY_VERSION);

void filing_create(struct history_db *history)
{
	history_run(history, schema);
}

static void remove_day(struct history_db *history, int64_t id)
{
	history_number(history, HISTORY_QUERY(history,
					      "DELETE FROM games WHERE serial ="
					      " (SELECT serial FROM days WHERE id = ?)",
					      id));
	history_number(history, HISTORY_QUERY(history, "DELETE FROM days WHERE id = ?", id));
}

static void insert_game(struct history_db *history, int64_t serial, const struct day_row *row)
{
	const struct score *score = &row->score;
	const struct day_game *detail = &row->detail;
	sqlite3_stmt *insert = HISTORY_QUERY(
		history, "INSERT INTO games VALUES (?1, ?9, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?10, ?11)",
		serial, score->plays, score->wins, score->points, score->credits_spent,
		detail->best, detail->timed_plays, detail->play_ms);
	char scores[(MAX_STEPS + 1) * 21 + 1] = "", *end = scores;
	int count = LENGTH(score->scores);

	while (count && !score->scores[count - 1])
		count--;
	for (int i = 0; i < count; i++)
		end += sprintf(end, "%s%" PRId64, i ? "," : "", score->scores[i]);
	sqlite3_bind_text(insert, 9, catalog_game((int)row->game)->name, -1, SQLITE_STATIC);
	sqlite3_bind_text(insert, 11, row->preset, -1, SQLITE_TRANSIENT);
	sqlite3_bind_text(insert, 10, scores, -1, SQLITE_TRANSIENT);
	history_number(history, insert);
}

static void store_day(struct history_db *history, const struct day *day)
{
	int64_t serial;

	remove_day(history, day->id);
	history_number(
		history,
		HISTORY_QUERY(
			history,
			"INSERT INTO days VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
			day->id, day_size(day), day->date, day->clock_set, day->earliest,
			day->latest, day->unknown, day->coins, day->free_credits, day->hints,
			day->solves, day->minutes_awake, day->faults,
			day->clock_set ? day->date : 0));
	if (history->error)
		return;
	serial = sqlite3_last_insert_rowid(history->db);
	for (int i = 0; i < DAY_ROWS && day->row[i].preset[0]; i++)
		insert_game(history, serial, &day->row[i]);
}

static bool parse_day(const char *text, size_t length, struct day *day)
{
	json_t *object = json_loadb(text, length, 0, NULL);
	bool whole = day_from_json(object, day);

	json_decref(object);
	return whole;
}

void filing_follow(struct history_db *history, const struct records *records)
{
	sqlite3_stmt *row;
	struct day day;

	/* Records that have begun again from nothing know of no restore, but the days stay. */
	history_number(history, HISTORY_QUERY(history,
					      "DELETE FROM replaced"
					      " WHERE (SELECT card FROM summary) != ?",
					      records->origin));
	history_number(history,
		       HISTORY_QUERY(history, "UPDATE summary SET card = ?1 WHERE card != ?1",
				     records->origin));
	row = HISTORY_QUERY(history,
			    "SELECT id, day FROM replaced WHERE restore > ? ORDER BY restore DESC",
			    records->restores);
	while (history_next(history, row)) {
		const char *text = (const char *)sqlite3_column_text(row, 1);

		if (text && parse_day(text, (size_t)sqlite3_column_bytes(row, 1), &day))
			store_day(history, &day);
		else if (!text)
			remove_day(history, sqlite3_column_int64(row, 0));
	}
	history_number(history, HISTORY_QUERY(history,
					      "DELETE FROM replaced WHERE restore NOT IN"
					      " (SELECT DISTINCT restore FROM replaced"
					      " WHERE restore <= ? ORDER BY restore DESC LIMIT ?)",
					      records->restores, UNDO_STEPS));
}

/* A day with no clock lies between the dated days that this card filed before and after it. */
void filing_add(struct history_db *history, const struct day *day)
{
	int64_t size = day_size(day), stored = history_size(history, day->id);
	struct day placed = *day;

	if (!size || size < stored)
		return;
	if (!day->clock_set && stored) {
		struct day old;

		history_get(history, day->id, &old);
		placed.earliest = old.earliest;
		placed.latest = old.latest;
	} else if (!day->clock_set) {
		placed.earliest = history_number(
			history, HISTORY_QUERY(history, "SELECT last_own_date FROM summary", 0));
	} else if (!stored) {
		history_number(
			history,
			HISTORY_QUERY(history, "UPDATE summary SET last_own_date = ?", day->date));
		history_number(history, HISTORY_QUERY(history,
						      "UPDATE days SET latest = ?"
						      " WHERE true_date = 0 AND latest = 0",
						      day->date));
	}
	store_day(history, &placed);
}

void filing_import(struct history_db *history, FILE *file)
{
	int64_t damaged = 0;
	char *line = NULL;
	size_t room = 0;
	ssize_t length;
	struct day day;

	/* A last line that has no end was torn by a power cut, and its day is still unfiled. */
	while (!history->error && (length = getline(&line, &room, file)) > 0) {
		if (parse_day(line, (size_t)length, &day))
			filing_add(history, &day);
		else
			damaged += line[length - 1] == '\n';
	}
	free(line);
	history_number(history,
		       HISTORY_QUERY(history, "UPDATE summary SET damaged_lines = ?", damaged));
}

bool filing_restore(struct history_db *history, const struct records *records,
		    const struct day *day)
{
	sqlite3_stmt *insert;
	struct day old;

	if (day_size(day) <= history_size(history, day->id))
		return false;
	insert = HISTORY_QUERY(history, "INSERT OR IGNORE INTO replaced VALUES (?, ?, ?)",
			       records->restores + 1, day->id);
	sqlite3_bind_null(insert, 3);
	if (history_get(history, day->id, &old)) {
		json_t *object = day_to_json(&old);

		sqlite3_bind_text(insert, 3, json_dumps(object, JSON_COMPACT), -1, free);
		json_decref(object);
	}
	history_number(history, insert);
	store_day(history, day);
	return true;
}

void filing_finish(struct history_db *history)
{
	history_run(history, "WITH sums (all_coins, all_plays) AS (SELECT"
			     " (SELECT total(coins) FROM days), (SELECT total(plays) FROM games))"
			     " UPDATE summary SET coins = all_coins, plays = all_plays FROM sums"
			     " WHERE coins != all_coins OR plays != all_plays");
}
