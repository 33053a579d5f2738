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

START_TEST(case_69_a_restore_never_lowers_a_meter_and_is_counted)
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

RUN_TESTS(NULL, every_field_has_its_row,
	  a_merge_adds_counts_keeps_the_larger_best_and_stops_at_each_limit,
	  case_69_a_restore_never_lowers_a_meter_and_is_counted,
	  records_descend_only_from_those_that_they_grew_out_of)
