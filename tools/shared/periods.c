#include "tools/shared/periods.h"
#include "protocol/message.h"
#include "records/days.h"

/* After the first two, these follow enum period_figure. */
static const struct column columns[] = {
	{ "cabinet", -16, .is_name = true },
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
	{ "amount", .is_money = true },
	{ "currency" },
	{ 0 },
};

static json_t *make_row(int64_t number, const int64_t figure[PERIOD_FIGURES])
{
	json_t *row = json_pack("{sI}", "number", (json_int_t)number);

	for (int each = 0; each < PERIOD_FIGURES; each++)
		json_object_set_new(
			row, columns[2 + each].name,
			each > PERIOD_TO
				? json_integer(figure[each])
				: json_pack("s?", minute_text(figure[each],
							      (char[MINUTE_TEXT_SIZE]){ 0 })));
	return row;
}

void periods_write(const struct holdings *holdings, enum table_form form, FILE *out)
{
	const struct records *records = &holdings->records;
	const struct meters *meters = &records->counts.meters;
	struct table table = { "periods", columns, form, holdings->reply };
	int64_t figure[PERIOD_FIGURES], unlisted[PERIOD_FIGURES];
	json_t *earlier = json_object();

	period_count(&(struct meters){ 0 }, meters, unlisted);
	table_begin(&table, out);
	for (int age = KEPT_PERIODS; age >= 0; age--) {
		if (!period_get(&records->periods, meters, records->tickets_owed, age, figure))
			continue;
		table_row(&table, make_row(period_number(meters) - age, figure), out);
		for (int each = PERIOD_COINS; each < PERIOD_TICKETS_OWED; each++)
			unlisted[each] = MAX(unlisted[each] - figure[each], 0);
	}
	for (int each = PERIOD_COINS; each < PERIOD_TICKETS_OWED; each++)
		json_object_set_new(earlier, columns[2 + each].name, json_integer(unlisted[each]));
	if (form == TABLE_PLAIN && unlisted[PERIOD_COINS])
		fprintf(out, "Coins from before these periods: %lld\n",
			(long long)unlisted[PERIOD_COINS]);
	table_end(&table, json_pack("{so}", "earlier", earlier), out);
}
