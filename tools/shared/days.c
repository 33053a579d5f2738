#include <string.h>

#include "core/catalog.h"
#include "core/event.h"
#include "protocol/message.h"
#include "protocol/public.h"
#include "records/days.h"
#include "tools/shared/days.h"

/* clang-format off */
static const struct column columns[] = {
	{ "date", -10 }, { "clock", -7 }, { "game", -11 }, { "plays", 5 }, { "wins", 5 },
	{ "best", 4 }, { "mean", 5, 2 }, { "coins", 5 }, { "hours_awake", 11, 1 }, { "faults", -8 },
	{ "solves", 6 }, { "hints", 5 }, { "credits_spent", 13 },
	{ "cabinet", .is_name = true }, { "amount", .is_money = true }, { "currency" },
	{ "free_credits" }, { 0 },
};
/* clang-format on */

struct report {
	struct table table;
	struct days_choice choice;
	FILE *out;
};

/* Takes over `row` and `more`, which may be NULL, and writes them as one row. */
static void write_row(struct report *report, json_t *row, json_t *more)
{
	json_object_update_new(row, more);
	table_row(&report->table, report->choice.is_public ? public_day(row) : json_incref(row),
		  report->out);
	json_decref(row);
}

/* What belongs to the whole day is only in its first row, so that each column adds up rightly. */
static json_t *whole_day_cells(const struct day *day)
{
	char codes[3 * FAULT_COUNT + 1] = " ", *end = codes;

	FOR_EACH_BIT(fault, day->faults & FIRST_BITS(FAULT_COUNT))
		end += sprintf(end, " E%c", '1' + fault);
	return json_pack("{sI sf ss sI sI so?}", "coins", (json_int_t)day->coins, "hours_awake",
			 (double)day->minutes_awake / 60, "faults", codes + 1, "solves",
			 (json_int_t)day->solves, "hints", (json_int_t)day->hints, "free_credits",
			 day->unknown & UNKNOWN_SINCE_1_3 ? NULL : json_integer(day->free_credits));
}

static bool write_day(void *context, const struct day *day)
{
	struct report *report = context;
	const char *chosen = report->choice.game;
	json_t *whole_day = chosen || report->choice.preset ? NULL : whole_day_cells(day);
	const char *date = date_text(day->date, (char[DATE_SIZE]){ 0 });
	const char *clock = day->clock_set ? "set" : "not set";

	for (int id = 0; id < catalog_count; id++) {
		const struct score *score = &day->game[id];
		const char *game = catalog_game(id)->name;
		json_t *cells;

		if ((!score->plays && !score->credits_spent) ||
		    (chosen && strcmp(chosen, game) != 0))
			continue;
		cells = json_pack("{ss ss ss sI sI sI sf sI}", "date", date, "clock", clock, "game",
				  game, "plays", (json_int_t)score->plays, "wins",
				  (json_int_t)score->wins, "best", (json_int_t)day->detail[id].best,
				  "mean", (double)score->points / (double)MAX(score->plays, 1),
				  "credits_spent", (json_int_t)score->credits_spent);
		write_row(report, cells, whole_day);
		whole_day = NULL;
	}
	if (whole_day)
		write_row(report, json_pack("{ss ss}", "date", date, "clock", clock), whole_day);
	return true;
}

void days_write(struct holdings *holdings, struct days_choice choice, enum table_form form,
		FILE *out)
{
	struct report report = { { "days", columns, form, holdings->reply }, choice, out };

	holdings->history.preset = choice.preset;
	table_begin(&report.table, out);
	reader_sum(&holdings->history, choice.dates, UNIT_DAY, write_day, &report);
	table_end(&report.table, NULL, out);
}
