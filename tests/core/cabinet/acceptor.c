/* An acceptor that holds its coin line active while `coin_accept` gives it no power. */
#include "tests/core/rig.h"

#define COIN BUTTON(CONTROL_COIN)
#define expect_coins(count) ck_assert_int_eq(cabinet.records.counts.meters.coins, count)

static void setup(void)
{
	default_rules();
	rules.coins_per_game = 1;
	rules.wired |= BIT(CONTROL_COIN);
	rules.outputs_wired = BIT(OUTPUT_COIN_ACCEPT);
	boot();
}

START_TEST(a_steady_level_is_no_coin_and_no_jam_while_it_is_off)
{
	for (usec_t off = MS(100); off < DAY; off *= 1000) {
		send(EVENT_SLEEP, true);
		send(EVENT_PRESS, COIN);
		wait_for(off);
		send(EVENT_SLEEP, false);
		expect_output(OUTPUT_COIN_ACCEPT, true);
		wait_for(MS(200));
		send(EVENT_RELEASE, COIN);
		expect_coins(0);
	}
}
END_TEST

START_TEST(nor_is_a_line_that_is_found_active_at_power_on)
{
	send(EVENT_FOUND_HELD, COIN);
	wait_for(SECONDS(9));
	expect_output(OUTPUT_COIN_ACCEPT, true);
	wait_for(SECONDS(1));
	ck_assert_uint_eq(cabinet.status.stuck, BIT(COIN));
}
END_TEST

START_TEST(a_coin_that_was_falling_as_it_went_off_counts)
{
	send(EVENT_SLEEP, true);
	send(EVENT_PRESS, COIN);
	wait_for(MS(120));
	send(EVENT_RELEASE, COIN);
	expect_coins(1);
}
END_TEST

START_TEST(a_jammed_one_is_powered_each_minute_to_see_whether_it_is_free)
{
	send(EVENT_PRESS, COIN);
	wait_for(SECONDS(10));
	for (int minute = 0; minute < 3; minute++) {
		wait_for(SECONDS(57));
		expect_output(OUTPUT_COIN_ACCEPT, false);
		wait_for(SECONDS(2));
		expect_output(OUTPUT_COIN_ACCEPT, true);
		wait_for(SECONDS(1));
	}
	send(EVENT_RELEASE, COIN);
	expect_output(OUTPUT_COIN_ACCEPT, true);
	expect_coins(1);
}
END_TEST

RUN_TESTS(setup, a_steady_level_is_no_coin_and_no_jam_while_it_is_off,
	  nor_is_a_line_that_is_found_active_at_power_on,
	  a_coin_that_was_falling_as_it_went_off_counts,
	  a_jammed_one_is_powered_each_minute_to_see_whether_it_is_free)
