/*
 * The daily history: an SQLite database with a row for each struct day, and one for each of its
 * games and presets. A day only grows, so of two with the same id the larger is the later.
 *
 * It has a rollback journal, because in WAL mode a reader would have to write to the folder. A
 * reader holds up the writer, so it must close the history before it waits for anything else.
 */
#pragma once

#include <sqlite3.h>

#include "records/days.h"
#include "records/history-files.h"

#define HISTORY_VERSION 1
#define MOST_STATEMENTS 24

/* Zero it first. After the first failure, each function does nothing until `error` is cleared. */
struct history_db {
	sqlite3 *db; /* NULL if there is no history yet */
	int error;   /* an SQLite result code, or 0 */
	int system_error;
	struct {
		const char *sql;
		sqlite3_stmt *statement;
	} prepared[MOST_STATEMENTS];
};

void history_open(struct history_db *history, const char *path, int flags);
void history_close(struct history_db *history);
/* Notes `result` as the failure, unless it is a success. Returns whether all is still well. */
bool history_check(struct history_db *history, int result);
/* Returns whether the failure shows that the file is damaged. */
bool history_is_damaged(const struct history_db *history);
/* Returns the cause of the failure, in words. */
const char *history_cause(const struct history_db *history);

/* Runs statements that have no parameters. */
void history_run(struct history_db *history, const char *sql);
/* Returns a statement for the constant `sql`, with the numbers as its first parameters. */
sqlite3_stmt *history_bind(struct history_db *history, const char *sql, const int64_t *numbers,
			   int count);
#define HISTORY_QUERY(history, sql, ...)                                                           \
	history_bind(history, sql, (const int64_t[]){ __VA_ARGS__ },                               \
		     LENGTH(((const int64_t[]){ __VA_ARGS__ })))
/* Steps a statement, and returns whether it has a row. */
bool history_next(struct history_db *history, sqlite3_stmt *statement);
/* Runs a statement to its end. Returns the first number of its first row, or 0. */
int64_t history_number(struct history_db *history, sqlite3_stmt *statement);

/* These two give a statement that reads days, once a condition is put between them. */
#define HISTORY_SELECT                                                                             \
	"SELECT id, date, clock_set, earliest, latest, unknown, coins, free_credits, hints, "      \
	"solves, minutes_awake, faults, game, plays, wins, points, credits_spent, best, "          \
	"timed_plays, play_ms, scores, preset FROM days LEFT JOIN games USING (serial) WHERE "
#define HISTORY_ORDER " ORDER BY true_date, serial"
/* Sets the id, the dates and `clock_set` from such a row. */
void history_row_label(sqlite3_stmt *row, struct day *day);
/* Returns the preset of the row's game, or NULL if its day has no game. */
const char *history_row_preset(sqlite3_stmt *row);
/* Adds the counts of the row's day to `sum`. */
void history_row_add_day(sqlite3_stmt *row, struct day *sum);
/* Adds the row's game to `sum`. If that is one struct day, it also gets the struct day_row. */
void history_row_add_game(sqlite3_stmt *row, struct day *sum, bool is_one_day);

/* Reads one day. Returns false if it is not there. */
bool history_get(struct history_db *history, int64_t id, struct day *day);
/* Returns the size of the day with that id, or 0. */
int64_t history_size(struct history_db *history, int64_t id);
