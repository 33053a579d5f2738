/* The table of the records, and what each kind of field does in a merge. */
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

	expect_all_described(counts_layout, sizeof(records.counts));
	expect_all_described(records_layout,
			     sizeof(records) - 2 * sizeof(records.counts) -
				     sizeof(records.restore_id) - sizeof(records.scoreboards) -
				     sizeof(records.day) - sizeof(records.overrides.given));
	expect_all_described(day_layout,
			     offsetof(struct day, unknown) - sizeof(records.day[0].date));
}
END_TEST

START_TEST(a_merge_adds_counts_and_stops_at_each_limit)
{
	struct records ours = { .counts.meters = { .coins = 2, .hints = 9 }, .credits = 1 };
	struct records stored = { 5, .counts.meters = { .coins = 30, .hints = COUNTER_MAX },
				  .credits = 3, .restore_id = { 77 } };

	records_merge(&ours, &stored);
	ck_assert(ours.origin == 5 && ours.counts.meters.coins == 32 && ours.credits == 4);
	ck_assert(ours.counts.meters.hints == COUNTER_MAX);
	records_note_restore(&ours, 79);
	ck_assert(records_have_restore(&ours, 77) && records_have_restore(&ours, 79));
	ck_assert(!records_have_restore(&ours, 78));
}
END_TEST

START_TEST(the_statistics_are_the_counts_since_they_were_cleared)
{
	struct records records = { .counts = { .meters.coins = 8, .game[1].scores[3] = 2 } };
	struct counts stats;

	records_clear(&records);
	records.counts.meters.coins++;
	records_stats(&records, &stats);
	ck_assert(same_bytes(&stats, &(struct counts){ .meters.coins = 1 }, sizeof(stats)));
	ck_assert(records.counts.game[1].scores[3] == 2);
}
END_TEST

START_TEST(records_descend_only_from_those_that_they_grew_out_of)
{
	struct records older = { .counts.meters.coins = 8, .credits = 8 }, newer = older;

	newer.credits = 0;
	records_clear(&newer);
	ck_assert(records_descend(&newer, &older));
	newer.counts.meters.coins--;
	ck_assert(!records_descend(&newer, &older));
	newer.undos++;
	ck_assert(records_descend(&newer, &older) && !records_descend(&older, &newer));
}
END_TEST

START_TEST(balancing_the_meters_changes_no_figure_of_a_period)
{
	struct meters meters = { .coins = 10, .spent = 4, .tickets_earned = 5 }, before = meters;
	int64_t figure[PERIOD_FIGURES] = { 0 };

	meters_balance(&meters, 1, 2);
	ck_assert(meters.removed == 5 && meters.tickets_written_off == 3);
	meters_balance(&meters, 3, 9);
	ck_assert(meters.opening == 2 && meters.tickets_added == 7);
	period_count(&before, &meters, figure);
	ck_assert(same_bytes(figure, (int64_t[PERIOD_FIGURES]){ 0 }, sizeof(figure)));
}
END_TEST

START_TEST(an_empty_place_in_the_list_is_not_a_restore)
{
	ck_assert(!records_have_restore(&(struct records){ .restore_id = { 77 } }, 0));
}
END_TEST

/* The storage thread makes this merge if the daemon stops before it has seen the stored records. */
START_TEST(a_merge_at_a_stop_leaves_the_refund_for_the_next_start)
{
	struct records ours = { .credits = 1 };

	records_merge(&ours, &(struct records){ .credits = 4, .overrides.reserved = 2 });
	default_rules();
	cabinet.records = ours;
	boot();
	ck_assert(cabinet.records.counts.meters.refunds == 1 && cabinet.status.credits == 5);
}
END_TEST

RUN_TESTS(NULL, an_empty_place_in_the_list_is_not_a_restore,
	  a_merge_at_a_stop_leaves_the_refund_for_the_next_start, every_field_has_its_row,
	  a_merge_adds_counts_and_stops_at_each_limit,
	  the_statistics_are_the_counts_since_they_were_cleared,
	  balancing_the_meters_changes_no_figure_of_a_period,
	  records_descend_only_from_those_that_they_grew_out_of)
