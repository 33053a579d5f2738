/* The win output. */
#include "tests/core/rig.h"

#define expect_relay(on) expect_output(OUTPUT_WIN, on)

START_TEST(it_is_active_for_win_hold_from_the_winning_press_whatever_the_game_does)
{
	fix_sequence("classic", "2");
	boot();
	act(CONTROL_START);
	watch();
	expect_relay(false);
	press(2);
	expect_relay(true);
	act(CONTROL_RESET);
	wait_for(SECONDS(2) - 1);
	expect_relay(true);
	ck_assert(!cabinet_at_rest(&cabinet));
	wait_for(1);
	expect_relay(false);
	ck_assert(cabinet_at_rest(&cabinet));
}
END_TEST

START_TEST(a_latch_bars_new_games_and_lasts_until_reset)
{
	rules.win_hold = 0;
	boot();
	act(CONTROL_SOLVE);
	ck_assert(cabinet.game.solved && heard(NOTICE_WON));
	wait_for(SECONDS(100));
	ck_assert_int_eq(tap(1), IGNORED_LATCHED);
	power_on(2);
	expect_relay(true);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_LATCHED);
	push(CONTROL_RESET);
	expect_relay(false);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
}
END_TEST

START_TEST(a_stand_in_for_reset_does_not_release_it)
{
	offer("practice");
	rules.win_hold = 0;
	boot();
	act(CONTROL_SOLVE);
	push(CONTROL_START);
	expect_phase("idle");
	expect_relay(true);
}
END_TEST

START_TEST(case_36_a_latch_does_not_outlive_until_reset)
{
	rules.win_hold = 0;
	boot();
	act(CONTROL_SOLVE);
	rules.win_hold = MS(500);
	boot();
	expect_relay(false);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
}
END_TEST

START_TEST(case_48_defaults_that_stand_in_for_a_config_change_no_record)
{
	rules.provisional = true;
	boot();
	ck_assert_int_eq(cabinet.status.volume, 70);
	cabinet.records.overrides =
		(struct overrides){ .volume = 20, .config_volume = 45, .latched = true };
	boot();
	ck_assert(cabinet.status.volume == 20 && cabinet.records.overrides.config_volume == 45);
	expect_relay(true);
}
END_TEST

/* Field case 8 */
START_TEST(only_coin_and_service_are_heard_for_100_ms_after_the_relay_switches)
{
	rules.outputs_wired = BIT(OUTPUT_WIN);
	rules.win_hold = 0;
	boot();
	act(CONTROL_SOLVE);
	wait_for(MS(99));
	ck_assert_int_eq(push(CONTROL_RESET), IGNORED_RELAY_NOISE);
	ck_assert_int_eq(push(CONTROL_COIN), ACCEPTED);
	wait_for(MS(1));
	ck_assert_int_eq(push(CONTROL_RESET), ACCEPTED);
	ck_assert_int_eq(push(CONTROL_SOLVE), IGNORED_RELAY_NOISE);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_RELAY_NOISE);
	ck_assert_int_eq(push(CONTROL_SERVICE), ACCEPTED);
}
END_TEST

RUN_TESTS(default_rules, case_36_a_latch_does_not_outlive_until_reset,
	  case_48_defaults_that_stand_in_for_a_config_change_no_record,
	  it_is_active_for_win_hold_from_the_winning_press_whatever_the_game_does,
	  a_latch_bars_new_games_and_lasts_until_reset, a_stand_in_for_reset_does_not_release_it,
	  only_coin_and_service_are_heard_for_100_ms_after_the_relay_switches)
