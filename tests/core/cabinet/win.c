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
	send(EVENT_SLEEP, true);
	wait_for(SECONDS(2) - 1);
	expect_relay(true);
	ck_assert(!cabinet_at_rest(&cabinet));
	wait_for(1);
	expect_relay(false);
	wait_for(SECONDS(3));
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

START_TEST(a_latch_does_not_outlive_until_reset)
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

START_TEST(defaults_that_stand_in_for_a_config_change_no_record)
{
	rules.provisional = true;
	boot();
	ck_assert_int_eq(cabinet.status.volume, 70);
	cabinet.records.overrides =
		(struct overrides){ .volume = 20, .config_volume = 45, .latched = true };
	boot();
	ck_assert(cabinet.status.volume == 20 && cabinet.records.overrides.config_volume == 45);
	ck_assert(cabinet.status.latched);
}
END_TEST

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

START_TEST(no_win_in_a_game_for_several_players_opens_the_lock)
{
	offer("elimination");
	boot();
	act(CONTROL_START);
	wait_for_phase(PHASE_LOST);
	ck_assert(!heard(NOTICE_WON) && !heard(NOTICE_FINISHED));

	set("elimination", "steps", 1);
	boot();
	act(CONTROL_START);
	play_rounds(1);
	expect_phase("won");
	ck_assert(heard(NOTICE_FINISHED) && !heard(NOTICE_WON));
	ck_assert(!cabinet.status.won && !cabinet.status.win_id && !cabinet.status.win_output);
	act(CONTROL_SOLVE);
	ck_assert(heard(NOTICE_WON) && cabinet.status.won && cabinet.status.win_output);
}
END_TEST

START_TEST(reset_ends_the_output)
{
	rules.win_hold = SECONDS(600);
	boot();
	act(CONTROL_SOLVE);
	wait_for(SECONDS(5));
	act(CONTROL_RESET);
	expect_relay(false);
	ck_assert(cabinet_at_rest(&cabinet));
}
END_TEST

START_TEST(each_win_gets_a_whole_pulse_of_its_own)
{
	int pulses = 1;
	usec_t active = 0;

	fix_sequence("classic", "2");
	rules.win_hold = SECONDS(20);
	boot();
	act(CONTROL_START);
	play_rounds(1);
	active -= now;
	wait_for(SECONDS(5));
	act(CONTROL_START);
	play_rounds(1);
	active += now;
	for (bool was = true; !cabinet_at_rest(&cabinet); wait_for(MS(10))) {
		pulses += cabinet.status.win_output && !was;
		was = cabinet.status.win_output;
		active += was * MS(10);
	}
	ck_assert_int_eq(pulses, 2);
	ck_assert(active > MS(39900) && active <= SECONDS(40));
}
END_TEST

START_TEST(a_second_solve_is_the_same_win_and_can_open_the_lock_again)
{
	int64_t id;

	boot();
	act(CONTROL_SOLVE);
	id = cabinet.status.win_id;
	ck_assert(heard(NOTICE_WON) && id && cabinet.status.win_due);
	send(EVENT_CLAIM_WIN, 0);
	act(CONTROL_SOLVE);
	wait_for(MS(2500));
	expect_relay(false);
	act(CONTROL_SOLVE);
	expect_relay(true);
	ck_assert(!heard(NOTICE_WON) && cabinet.status.win_id == id && !cabinet.status.win_due);
	act(CONTROL_RESET);
	act(CONTROL_SOLVE);
	ck_assert(heard(NOTICE_WON) && cabinet.status.win_id != id);
}
END_TEST

START_TEST(a_call_that_is_not_confirmed_is_a_warning_even_after_a_power_cut)
{
	rules.calls_on_win = true;
	boot();
	act(CONTROL_SOLVE);
	wait_for(MS(4999));
	ck_assert(!cabinet.status.win_call_overdue);
	wait_for(MS(1));
	ck_assert(cabinet.status.win_call_overdue && heard(NOTICE_WARNING));
	boot();
	ck_assert(cabinet.status.win_call_overdue && cabinet.status.won && !cabinet.status.win_due);
	send(EVENT_CONFIRM_WIN, 0);
	ck_assert(!cabinet.status.win_call_overdue);
	act(CONTROL_RESET);
	act(CONTROL_SOLVE);
	act(CONTROL_RESET);
	ck_assert(cabinet.status.win_call_overdue);
}
END_TEST

RUN_TESTS(default_rules, a_latch_does_not_outlive_until_reset,
	  defaults_that_stand_in_for_a_config_change_no_record,
	  it_is_active_for_win_hold_from_the_winning_press_whatever_the_game_does,
	  a_latch_bars_new_games_and_lasts_until_reset, a_stand_in_for_reset_does_not_release_it,
	  only_coin_and_service_are_heard_for_100_ms_after_the_relay_switches,
	  no_win_in_a_game_for_several_players_opens_the_lock, reset_ends_the_output,
	  each_win_gets_a_whole_pulse_of_its_own,
	  a_second_solve_is_the_same_win_and_can_open_the_lock_again,
	  a_call_that_is_not_confirmed_is_a_warning_even_after_a_power_cut)
