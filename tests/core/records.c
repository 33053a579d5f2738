/* The table of the records, and what each kind of field does in a merge and in a restore. */
#include "tests/core/rig.h"

static void expect_all_described(const struct field_group *layout, size_t size)
{
	size_t described = 0;

	FOR_EACH_FIELD(place, layout)
		described += sizeof(int64_t);
	ck_assert_uint_eq(described, size);
}

START_TEST(every_field_has_its_row)
{
	struct records records;

	expect_all_described(records_layout, offsetof(struct records, restore_id) -
						     sizeof(records.overrides.given));
	expect_all_described(day_layout, sizeof(records.day[0]) - sizeof(records.day[0].date));
}
END_TEST

START_TEST(a_merge_adds_counts_keeps_the_larger_best_and_stops_at_each_limit)
{
	struct records ours = { .coins = 2, .credits = 1, .hints = 9, .game[1].best = 7 };
	struct records stored = { 5,
				  .coins = 30,
				  .credits = 3,
				  .hints = COUNTER_MAX,
				  .game[1].best = 4,
				  .restore_id = { 77 } };

	records_merge(&ours, &stored);
	ck_assert(ours.origin == 5 && ours.coins == 32 && ours.credits == 4);
	ck_assert(ours.game[1].best == 7 && ours.hints == COUNTER_MAX);
	ck_assert(records_have_restore(&ours, 77) && !records_have_restore(&ours, 78));
}
END_TEST

START_TEST(a_restore_never_lowers_a_meter_and_is_counted)
{
	struct records ours = { .coins = 50,
				.lifetime_coins = 900,
				.restores = 2,
				.overrides = { .latched = true, .volume = 10 },
				.restore_id = { 77 } };
	struct records backup = { .coins = 8,
				  .lifetime_coins = 100,
				  .overrides = { .won = true, .volume = 35 },
				  .restore_id = { 78 } };

	records_restore(&ours, &backup);
	ck_assert(ours.coins == 8 && ours.lifetime_coins == 900 && ours.restores == 3);
	ck_assert(ours.overrides.latched && !ours.overrides.won && ours.overrides.volume == 35);
	ck_assert(records_have_restore(&ours, 77) && records_have_restore(&ours, 78));
}
END_TEST

START_TEST(records_descend_only_from_those_that_they_grew_out_of)
{
	struct records older = { 5, .coins = 8, .lifetime_coins = 8, .credits = 8 }, newer = older;

	older.overrides.volume = older.button[0].presses = 9;
	newer.credits = 0;
	ck_assert(records_descend(&newer, &older));
	newer.coins--;
	ck_assert(!records_descend(&newer, &older));
	records_clear(&newer);
	ck_assert(records_descend(&newer, &older) && !records_descend(&older, &newer));
	newer.origin++;
	ck_assert(!records_descend(&newer, &older));
	ck_assert(records_descend(&newer, &(struct records){ .origin = 9 }));
}
END_TEST

START_TEST(an_empty_place_in_the_list_is_not_a_restore)
{
	ck_assert(!records_have_restore(&(struct records){ .restore_id = { 77 } }, 0));
}
END_TEST

START_TEST(a_restore_keeps_the_longer_list_of_periods_and_the_true_start_of_the_first)
{
	static const struct {
		int64_t our_number, our_coins, backup_number;
		bool takes_backup;
	} cases[] = { { 1, 0, 1, true },  { 1, 90, 1, false }, { 2, 90, 3, true },
		      { 3, 0, 2, false }, { 2, 0, 2, false },  { 2, 0, 1, false } };

	for (int i = 0; i < LENGTH(cases); i++) {
		struct records ours = { .meters.coins = cases[i].our_coins,
					.periods = { cases[i].our_number, 500 } };
		struct records backup = { .meters.coins = 40,
					  .periods = { cases[i].backup_number, 100 } };

		records_restore(&ours, &backup);
		ck_assert_int_eq(ours.periods.opened_at, cases[i].takes_backup ? 100 : 500);
	}
}
END_TEST

/* The storage thread makes this merge if the daemon stops before it has seen the stored records. */
START_TEST(a_merge_at_a_stop_leaves_the_refund_and_the_opening_balance_for_the_next_start)
{
	const struct meters *meters = &cabinet.records.meters;
	struct records ours = { .credits = 1, .meters.coins = 1 };

	records_merge(&ours, &(struct records){ .credits = 4, .overrides.reserved = 2 });
	default_rules();
	cabinet.records = ours;
	boot();
	ck_assert_int_eq(meters->refunds, 1);
	ck_assert(meters->opening == 4 && !meters->removed && !meters->given);
}
END_TEST

RUN_TESTS(NULL, an_empty_place_in_the_list_is_not_a_restore,
	  a_restore_keeps_the_longer_list_of_periods_and_the_true_start_of_the_first,
	  a_merge_at_a_stop_leaves_the_refund_and_the_opening_balance_for_the_next_start,
	  every_field_has_its_row,
	  a_merge_adds_counts_keeps_the_larger_best_and_stops_at_each_limit,
	  a_restore_never_lowers_a_meter_and_is_counted,
	  records_descend_only_from_those_that_they_grew_out_of)
