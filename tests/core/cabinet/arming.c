#include "tests/core/rig.h"

#define SWITCH BUTTON(CONTROL_ENABLE)

static void setup(void)
{
	default_rules();
	rules.enabled = false;
	rules.win_hold = 0;
}

static void wire_the_switch(void)
{
	rules.wired |= BIT(CONTROL_ENABLE);
	boot();
}

START_TEST(it_is_dark_from_power_on_and_only_solve_and_reset_act)
{
	for (power_on(1); now < SECONDS(1040); wait_for(MS(100)))
		require(!cabinet.frame.lit && !cabinet.frame.sound.cue && !cabinet.frame.volume &&
				cabinet.frame.digits[1] == ' ',
			"it showed something");
	expect_mode("disabled");
	ck_assert_int_eq(tap(1), IGNORED_DISABLED);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_DISABLED);
	push(CONTROL_SOLVE);
	ck_assert_uint_eq(cabinet.frame.lit, BIT(OUTPUT_WIN));
	push(CONTROL_RESET);
	ck_assert_uint_eq(cabinet.frame.lit, 0);
}
END_TEST

START_TEST(a_word_lasts_over_a_power_cut_and_until_reset)
{
	for (int usual = 0; usual < 2; usual++) {
		rules.enabled = usual;
		boot();
		send(EVENT_ENABLE, !usual);
		boot();
		ck_assert_int_eq(cabinet.status.enabled, !usual);
		act(CONTROL_RESET);
		ck_assert_int_eq(cabinet.status.enabled, usual);
	}
}
END_TEST

START_TEST(the_switch_arms_it_never_sticks_and_interrupts_as_it_opens)
{
	wire_the_switch();
	send(EVENT_PRESS, SWITCH);
	wait_for(SECONDS(20));
	act(CONTROL_RESET);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	ck_assert_uint_eq(cabinet.status.stuck, 0);
	send(EVENT_RELEASE, SWITCH);
	expect_mode("disabled");
	ck_assert(heard(NOTICE_INTERRUPTED));
}
END_TEST

START_TEST(a_word_overrides_the_switch_until_it_moves_even_while_the_power_is_off)
{
	wire_the_switch();
	send(EVENT_ENABLE, true);
	boot();
	expect_mode("play");
	send(EVENT_PRESS, SWITCH);
	send(EVENT_ENABLE, false);
	boot();
	send(EVENT_FOUND_HELD, SWITCH);
	expect_mode("disabled");
	send(EVENT_RELEASE, SWITCH);
	send(EVENT_PRESS, SWITCH);
	expect_mode("play");

	send(EVENT_ENABLE, true);
	boot();
	expect_mode("disabled");
}
END_TEST

START_TEST(a_switch_whose_line_goes_and_returns_has_not_moved)
{
	wire_the_switch();
	send(EVENT_PRESS, SWITCH);
	send(EVENT_ENABLE, false);
	send(EVENT_LET_GO, SWITCH);
	send(EVENT_FOUND_HELD, SWITCH);
	expect_mode("disabled");
}
END_TEST

START_TEST(a_word_that_is_given_while_the_switch_is_lost_holds)
{
	wire_the_switch();
	send(EVENT_LOST_BUTTONS, BIT(SWITCH));
	send(EVENT_ENABLE, true);
	expect_mode("play");
	send(EVENT_ENABLE, false);
	send(EVENT_FOUND_HELD, SWITCH);
	expect_mode("disabled");
}
END_TEST

RUN_TESTS(setup, it_is_dark_from_power_on_and_only_solve_and_reset_act,
	  a_word_lasts_over_a_power_cut_and_until_reset,
	  the_switch_arms_it_never_sticks_and_interrupts_as_it_opens,
	  a_word_overrides_the_switch_until_it_moves_even_while_the_power_is_off,
	  a_switch_whose_line_goes_and_returns_has_not_moved,
	  a_word_that_is_given_while_the_switch_is_lost_holds)
