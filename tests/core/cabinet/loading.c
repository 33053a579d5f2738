/* A cabinet whose stored records are slow to load, or cannot be read. */
#include "tests/core/rig.h"

#define NOON (20000 * 1440 + 720)

static const struct records solved = { .overrides = { .latched = true, .won = true } };

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "1");
	rules.win_hold = 0;
	rules.wired |= BIT(CONTROL_NOTCH) | BIT(CONTROL_COIN);
	rules.outputs_wired = BIT(OUTPUT_MOTOR);
	cabinet_init(&cabinet, &book, 1, 1, now);
	send(EVENT_CLOCK, NOON);
}

START_TEST(no_game_starts_and_nothing_is_claimed_while_they_load)
{
	ck_assert_int_eq(tap(1), IGNORED_LOADING);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_LOADING);
	ck_assert_int_eq(send(EVENT_CREDITS, 3), IGNORED_NO_RECORDS);
	wait_for(SECONDS(9));
	expect_mode("loading");
	expect_dark_and_silent();
	ck_assert(!cabinet.status.win_known);
	load(&solved);
	ck_assert(cabinet.status.win_known && cabinet.status.latched);
	expect_output(OUTPUT_WIN, true);
}
END_TEST

START_TEST(a_game_that_began_while_they_were_unreadable_does_not_end_the_latch)
{
	send(EVENT_RECORDS, RECORDS_UNREADABLE);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	ck_assert(!cabinet.status.win_known);
	load(&solved);
	ck_assert(cabinet.status.won && !game_in_progress(&cabinet.game));
	expect_output(OUTPUT_WIN, true);
}
END_TEST

START_TEST(solve_works_at_once_and_outlasts_the_loading)
{
	ck_assert_int_eq(act(CONTROL_SOLVE), ACCEPTED);
	ck_assert(cabinet.status.win_known && cabinet.status.won);
	expect_output(OUTPUT_WIN, true);
	load(&(struct records){ 0 });
	expect_output(OUTPUT_WIN, true);
}
END_TEST

START_TEST(a_reset_outlasts_the_loading)
{
	struct records stored = solved;

	stored.overrides.arming = ARMING_DISABLED;
	push(CONTROL_RESET);
	load(&stored);
	ck_assert(!cabinet.status.won && cabinet.status.enabled);
	expect_output(OUTPUT_WIN, false);
}
END_TEST

START_TEST(a_command_given_since_power_on_wins)
{
	struct records stored = { .overrides = { ARMING_DISABLED, .slept_at = NOON - 5,
						 .volume = 20, .config_volume = 70 } };

	rules.hours.usual = (struct opening){ true, 1, { { 9 * 60, 17 * 60 } } };
	send(EVENT_SLEEP, false);
	send(EVENT_ENABLE, true);
	send(EVENT_VOLUME, 70);
	load(&stored);
	wait_for(SECONDS(3));
	expect_mode("play");
	ck_assert_int_eq(cabinet.status.volume, 70);
}
END_TEST

START_TEST(the_motor_does_not_run_at_a_power_on_after_closing_time)
{
	rules.hours.usual = (struct opening){ true, 1, { { 9 * 60, 11 * 60 } } };
	send(EVENT_STORED, 40);
	load(&(struct records){ .tickets_owed = 40 });
	for (int i = 0; i < 50; i++, wait_for(MS(100)))
		expect_output(OUTPUT_MOTOR, false);
	expect_mode("asleep");
}
END_TEST

START_TEST(unreadable_records_keep_the_acceptor_off_but_a_coin_buys_its_game)
{
	rules.coins_per_game = 1;
	push(CONTROL_COIN);
	send(EVENT_RECORDS, RECORDS_TOO_NEW);
	wait_for(SECONDS(3));
	expect_output(OUTPUT_COIN_ACCEPT, false);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	play_rounds(1);
	ck_assert(heard(NOTICE_WON) && !heard(NOTICE_BEST));
	act(CONTROL_RESET);
	load(&(struct records){ .counts.meters.coins = 10, .credits = 3 });
	ck_assert(cabinet.records.counts.meters.coins == 11 && cabinet.status.credits == 3);
	expect_output(OUTPUT_COIN_ACCEPT, true);
}
END_TEST

START_TEST(a_solve_while_they_load_keeps_its_id_and_its_call)
{
	int64_t id;

	rules.calls_on_win = true;
	act(CONTROL_SOLVE);
	id = cabinet.status.win_id;
	load(&(struct records){ .overrides.win_id = id + 50 });
	ck_assert(cabinet.status.win_id == id && cabinet.records.overrides.win_unconfirmed);
}
END_TEST

RUN_TESTS(setup, no_game_starts_and_nothing_is_claimed_while_they_load,
	  a_game_that_began_while_they_were_unreadable_does_not_end_the_latch,
	  solve_works_at_once_and_outlasts_the_loading, a_reset_outlasts_the_loading,
	  a_command_given_since_power_on_wins,
	  the_motor_does_not_run_at_a_power_on_after_closing_time,
	  unreadable_records_keep_the_acceptor_off_but_a_coin_buys_its_game,
	  a_solve_while_they_load_keeps_its_id_and_its_call)
