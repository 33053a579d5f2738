#include "tools/shared/periods.h"
#include "protocol/message.h"
#include "records/days.h"
#include "records/records.h"

/* After the first two, these follow enum period_figure. */
static const struct column columns[] = {
	{ "cabinet", -16, .from_owner = true },
	{ "number", 6 },
	{ "from", -16 },
	{ "to", -16 },
	{ "coins", 6 },
	{ "free_credits", 12 },
	{ "paid_games", 10 },
	{ "refunds", 7 },
	{ "tickets_earned", 14 },
	{ "tickets_paid", 12 },
	{ "tickets_by_hand", 15 },
	{ "tickets_owed", 12 },
	{ 0 },
};

static json_t *make_row(const char *name, int64_t number, const int64_t figure[PERIOD_FIGURES])
{
	json_t *row = json_pack("{ss sI}", "cabinet", name, "number", (json_int_t)number);

	for (int each = 0; each < PERIOD_FIGURES; each++)
		json_object_set_new(
			row, columns[2 + each].name,
			each > PERIOD_TO
				? json_integer(figure[each])
				: json_pack("s?", minute_text(figure[each],
							      (char[MINUTE_TEXT_SIZE]){ 0 })));
	return row;
}

static bool is_ascii(const char *text)
{
	while (*text && (unsigned char)*text < 0x80)
		text++;
	return !*text;
}

bool periods_write(const json_t *reply, enum table_form form, FILE *out)
{
	const char *name = text_of(reply, "name");
	struct table table = { "periods", columns, form };
	int64_t figure[PERIOD_FIGURES];
	struct records records;

	if (records_from_json(json_object_get(reply, "records"), &records) != RECORDS_READY)
		return false;
	/* Without a byte order mark, Excel does not read a CSV as UTF-8. */
	if ((form == TABLE_COMMAS || form == TABLE_SEMICOLONS) && !is_ascii(name))
		fputs("\xef\xbb\xbf", out);
	table_begin(&table, out);
	for (int age = KEPT_PERIODS; age >= 0; age--) {
		if (period_get(&records.periods, &records.meters, records.tickets_owed, age,
			       figure))
			table_row(&table, make_row(name, records.periods.number - age, figure),
				  out);
	}
	table_end(&table, out);
	return true;
}
