#include <string.h>

#include "common/must.h"
#include "core/catalog.h"
#include "records/history.h"

#define BUSY_TIMEOUT_MS 5000

/* The columns of HISTORY_SELECT */
enum column {
	COLUMN_ID,
	COLUMN_DATE,
	COLUMN_CLOCK_SET,
	COLUMN_EARLIEST,
	COLUMN_LATEST,
	COLUMN_UNKNOWN,
	COLUMN_COINS,
	COLUMN_FREE_CREDITS,
	COLUMN_HINTS,
	COLUMN_SOLVES,
	COLUMN_MINUTES_AWAKE,
	COLUMN_FAULTS,
	COLUMN_GAME,
	COLUMN_PLAYS,
	COLUMN_WINS,
	COLUMN_POINTS,
	COLUMN_CREDITS_SPENT,
	COLUMN_BEST,
	COLUMN_TIMED_PLAYS,
	COLUMN_PLAY_MS,
	COLUMN_SCORES,
	COLUMN_PRESET,
};

bool history_check(struct history_db *history, int result)
{
	if (!history->error && result != SQLITE_OK && result != SQLITE_ROW &&
	    result != SQLITE_DONE) {
		history->error = result;
		history->system_error = history->db ? sqlite3_system_errno(history->db) : 0;
	}
	return !history->error;
}

void history_open(struct history_db *history, const char *path, int flags)
{
	flags |= SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
	if (!history->error &&
	    history_check(history, sqlite3_open_v2(path, &history->db, flags, NULL)))
		sqlite3_busy_timeout(history->db, BUSY_TIMEOUT_MS);
}

void history_close(struct history_db *history)
{
	for (int i = 0; i < MOST_STATEMENTS; i++)
		sqlite3_finalize(history->prepared[i].statement);
	sqlite3_close(history->db);
	*history = (struct history_db){ .error = history->error,
					.system_error = history->system_error };
}

/* The statements are constant, so a plain error means that a table or a column is missing. */
bool history_is_damaged(const struct history_db *history)
{
	int kind = history->error & 0xff;

	return kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB || kind == SQLITE_ERROR ||
	       kind == SQLITE_CONSTRAINT;
}

const char *history_cause(const struct history_db *history)
{
	return history->system_error ? strerror(history->system_error)
				     : sqlite3_errstr(history->error);
}

void history_run(struct history_db *history, const char *sql)
{
	if (!history->error && history->db)
		history_check(history, sqlite3_exec(history->db, sql, NULL, NULL, NULL));
}

sqlite3_stmt *history_bind(struct history_db *history, const char *sql, const int64_t *numbers,
			   int count)
{
	sqlite3_stmt **statement;
	int place = 0;

	if (history->error || !history->db)
		return NULL;
	while (history->prepared[place].sql && history->prepared[place].sql != sql)
		must(++place < MOST_STATEMENTS ? 0 : -1, "history_bind");
	history->prepared[place].sql = sql;
	statement = &history->prepared[place].statement;
	if (!*statement)
		history_check(history, sqlite3_prepare_v2(history->db, sql, -1, statement, NULL));
	sqlite3_reset(*statement);
	for (int i = 0; i < count && i < sqlite3_bind_parameter_count(*statement); i++)
		sqlite3_bind_int64(*statement, i + 1, numbers[i]);
	return *statement;
}

bool history_next(struct history_db *history, sqlite3_stmt *statement)
{
	int result = statement && !history->error ? sqlite3_step(statement) : SQLITE_DONE;

	return history_check(history, result) && result == SQLITE_ROW;
}

int64_t history_number(struct history_db *history, sqlite3_stmt *statement)
{
	int64_t number = history_next(history, statement) ? sqlite3_column_int64(statement, 0) : 0;

	history_check(history, sqlite3_reset(statement));
	return number;
}

void history_row_label(sqlite3_stmt *row, struct day *day)
{
	day->id = sqlite3_column_int64(row, COLUMN_ID);
	day->date = sqlite3_column_int(row, COLUMN_DATE);
	day->clock_set = sqlite3_column_int(row, COLUMN_CLOCK_SET) != 0;
	day->earliest = sqlite3_column_int(row, COLUMN_EARLIEST);
	day->latest = sqlite3_column_int(row, COLUMN_LATEST);
}

/* A page has no checksum, so a damaged one may give any number. */
static void add(int64_t *sum, int64_t count)
{
	*sum = MIN(*sum + MIN(MAX(count, 0), COUNTER_MAX), COUNTER_MAX);
}

/* Adds a list such as "0,3,12". It is the bulk of a report, and strtoll() takes twice as long. */
static void add_scores(int64_t scores[MAX_STEPS + 1], const unsigned char *text)
{
	for (int score = 0; text && *text && score <= MAX_STEPS; score++) {
		int64_t count = 0;

		for (; *text >= '0' && *text <= '9' && count < COUNTER_MAX; text++)
			count = 10 * count + (*text - '0');
		add(&scores[score], count);
		text += *text != '\0';
	}
}

static void add_game(sqlite3_stmt *row, struct score *score, struct day_game *detail)
{
	int best = sqlite3_column_int(row, COLUMN_BEST);

	add(&score->plays, sqlite3_column_int64(row, COLUMN_PLAYS));
	add(&score->wins, sqlite3_column_int64(row, COLUMN_WINS));
	add(&score->points, sqlite3_column_int64(row, COLUMN_POINTS));
	add(&score->credits_spent, sqlite3_column_int64(row, COLUMN_CREDITS_SPENT));
	add(&detail->timed_plays, sqlite3_column_int64(row, COLUMN_TIMED_PLAYS));
	add(&detail->play_ms, sqlite3_column_int64(row, COLUMN_PLAY_MS));
	add_scores(score->scores, sqlite3_column_text(row, COLUMN_SCORES));
	detail->best = MAX(detail->best, best);
}

const char *history_row_preset(sqlite3_stmt *row)
{
	return (const char *)sqlite3_column_text(row, COLUMN_PRESET);
}

void history_row_add_day(sqlite3_stmt *row, struct day *sum)
{
	add(&sum->coins, sqlite3_column_int64(row, COLUMN_COINS));
	add(&sum->free_credits, sqlite3_column_int64(row, COLUMN_FREE_CREDITS));
	add(&sum->hints, sqlite3_column_int64(row, COLUMN_HINTS));
	add(&sum->solves, sqlite3_column_int64(row, COLUMN_SOLVES));
	add(&sum->minutes_awake, sqlite3_column_int64(row, COLUMN_MINUTES_AWAKE));
	sum->faults |= sqlite3_column_int(row, COLUMN_FAULTS) & INT32_MAX;
	sum->unknown |= sqlite3_column_int(row, COLUMN_UNKNOWN);
}

void history_row_add_game(sqlite3_stmt *row, struct day *sum, bool is_one_day)
{
	const char *game = (const char *)sqlite3_column_text(row, COLUMN_GAME);
	const char *preset = is_one_day ? history_row_preset(row) : NULL;
	int id = game ? catalog_find(game) : -1;
	struct day_row *own = id >= 0 && preset && *preset ? day_row(sum, id, preset) : NULL;

	if (id >= 0)
		add_game(row, &sum->game[id], &sum->detail[id]);
	if (own)
		add_game(row, &own->score, &own->detail);
}

bool history_get(struct history_db *history, int64_t id, struct day *day)
{
	sqlite3_stmt *row = HISTORY_QUERY(history, HISTORY_SELECT "id = ?", id);
	bool found = false;

	*day = (struct day){ 0 };
	for (; history_next(history, row); found = true) {
		history_row_label(row, day);
		if (!found)
			history_row_add_day(row, day);
		history_row_add_game(row, day, true);
	}
	return found;
}

int64_t history_size(struct history_db *history, int64_t id)
{
	return history_number(history,
			      HISTORY_QUERY(history, "SELECT size FROM days WHERE id = ?", id));
}
