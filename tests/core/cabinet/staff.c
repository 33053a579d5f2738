/* The service pages of a paid cabinet, and the books behind them. */
#include "tests/core/rig.h"

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "12");
	rules.coins_per_game = 2;
	rules.digits = 4;
	rules.tickets.per_round = 60;
	boot();
	for (int coin = 0; coin < 5; coin++)
		push(CONTROL_COIN);
	push(CONTROL_START);
	play_rounds(2);
	wait_for(SECONDS(2));
	push(CONTROL_START);
}

/* Opens page t`number`, and waits for its title to go. */
static void open_page(int number)
{
	send(EVENT_SERVICE, false);
	send(EVENT_SERVICE, true);
	for (int page = 1; page < number; page++) {
		if (rules.wired)
			push(CONTROL_START);
		else
			tap(rules.pads);
	}
	expect_marquee((char[]){ 't', (char)('0' + number), '\0' });
}

static void expect_list(const char *const *items)
{
	for (; *items; items++, tap(1))
		expect_marquee(*items);
}

START_TEST(the_period_and_the_totals_are_read_figure_by_figure)
{
	static const char *const all[] = { "Co05Co", "Fr00", "GA01",  "rF01", "tE120",
					   "tP00",   "th00", "to120", "Co05", NULL };

	open_page(4);
	expect_list(all);
	send(EVENT_COLLECT, 0);
	open_page(4);
	expect_list((const char *[]){ "Co00", "Fr00", "GA00", "rF00", "tE00", "tP00", "th00",
				      "to120", NULL });
	open_page(5);
	expect_list(all);
}
END_TEST

START_TEST(the_last_things_that_touched_money_are_read_newest_first)
{
	open_page(6);
	expect_list(
		(const char *[]){ "L1rF02", "L2GA02tE120", "L3Co05", "L4on00", "L1rF02", NULL });
	ck_assert_int_eq(cabinet.records.recent.detail[0], REFUND_SERVICE);
}
END_TEST

START_TEST(a_change_needs_pad_1_and_then_pad_2_and_shows_that_it_is_done)
{
	static const char *const before[] = { "Cr03", "to120", "no01" }, *const after[] = {
		"dodoCr04", "dodoto00", "dodono02"
	};

	for (int change = 0; change < LENGTH(before); change++) {
		struct records unchanged;

		open_page(7 + change);
		expect_marquee(before[change]);
		unchanged = cabinet.records;
		tap_all("221132");
		tap(1);
		expect_digits("P2");
		wait_for(SECONDS(5));
		tap(2);
		ck_assert(same_bytes(&unchanged, &cabinet.records, sizeof(unchanged)));
		tap_all("12");
		expect_lit(FIRST_BITS(4));
		expect_marquee(after[change]);
	}
	ck_assert(cabinet.records.periods.closed[PERIOD_FREE_CREDITS][0] == 1 &&
		  cabinet.records.periods.closed[PERIOD_TICKETS_BY_HAND][0] == 120);
}
END_TEST

START_TEST(two_pads_and_no_start_are_enough)
{
	rules.pads = 2;
	rules.wired = 0;
	open_page(7);
	tap_all("12");
	ck_assert_int_eq(cabinet.status.credits, 4);
	tap(2);
	expect_digits("t8");
}
END_TEST

START_TEST(a_free_cabinet_and_one_that_cannot_read_its_records_have_none_of_these_pages)
{
	open_page(7);
	rules.coins_per_game = 0;
	send(EVENT_RULES, 0);
	for (int kind = 0; kind < 2; kind++) {
		for (int press = 0; press < 3; press++)
			push(CONTROL_START);
		expect_digits("t1");
		rules.coins_per_game = 1;
		cabinet_init(&cabinet, &book, 1, 1, now);
		send(EVENT_RECORDS, RECORDS_UNREADABLE);
		send(EVENT_SERVICE, true);
	}
}
END_TEST

START_TEST(the_pad_to_press_next_is_lit_and_none_if_there_is_nothing_to_do)
{
	open_page(4);
	expect_lit(PAD(1));
	open_page(8);
	expect_lit(PAD(1));
	tap(1);
	expect_lit(PAD(2));
	tap(2);
	ck_assert_int_eq(cabinet.frame.sound.cue, CUE_CHIME);
	wait_for(SECONDS(3));
	tap(1);
	expect_digits("to");
	expect_dark_and_silent();
}
END_TEST

RUN_TESTS(setup, the_period_and_the_totals_are_read_figure_by_figure,
	  the_last_things_that_touched_money_are_read_newest_first,
	  a_change_needs_pad_1_and_then_pad_2_and_shows_that_it_is_done,
	  two_pads_and_no_start_are_enough,
	  a_free_cabinet_and_one_that_cannot_read_its_records_have_none_of_these_pages,
	  the_pad_to_press_next_is_lit_and_none_if_there_is_nothing_to_do)
