/* Classic's options for passers-by: restart = when-idle, cheer and repeat. */
#include "tests/core/rig.h"

#define WHEN_IDLE 2

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "1234");
}

static void start_with(const char *key, int64_t value)
{
	set("classic", key, value);
	boot();
	act(CONTROL_COIN);
	act(CONTROL_START);
	heard(NOTICE_STARTED);
}

START_TEST(start_takes_over_a_game_only_once_it_has_waited_5_s_for_a_press)
{
	start_with("restart", WHEN_IDLE);
	play_rounds(1);
	watch();
	wait_for(SECONDS(4));
	tap(4);
	watch();
	wait_for(MS(4999));
	expect_output(OUTPUT_START, false);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_IN_PHASE);
	wait_for(MS(1));
	expect_output(OUTPUT_START, true);
	ck_assert_int_eq(push(CONTROL_START), ACCEPTED);
	ck_assert(heard(NOTICE_STARTED) && cabinet.status.round == 1);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_IN_PHASE);
}
END_TEST

START_TEST(it_never_takes_over_a_paid_game)
{
	rules.coins_per_game = 1;
	start_with("restart", WHEN_IDLE);
	act(CONTROL_COIN);
	wait_for(SECONDS(20));
	ck_assert_int_eq(push(CONTROL_START), IGNORED_PAID);
	expect_output(OUTPUT_START, false);
}
END_TEST

START_TEST(a_completed_round_pulses_its_output_and_with_cheer_lights_and_sounds)
{
	for (int cheer = 0; cheer < 2; cheer++) {
		start_with("cheer", cheer);
		play_rounds(1);
		wait_for(MS(200));
		expect_output(OUTPUT_ROUND, true);
		expect_lit(cheer ? FIRST_BITS(4) : 0);
		ck_assert_int_eq(cabinet.frame.sound.cue, cheer ? CUE_ROUND : CUE_NONE);
		wait_for(MS(350));
		expect_output(OUTPUT_ROUND, false);
		expect_dark_and_silent();
		watch();
		tap(4);
		expect_output(OUTPUT_ROUND, false);
	}
}
END_TEST

START_TEST(the_series_repeats_at_no_cost_until_an_answer_is_begun)
{
	set("classic", "lives", 1);
	set("classic", "first_round", 2);
	set("classic", "timeout", SECONDS(8));
	start_with("repeat", SECONDS(4));
	for (int times = 0; times < 3; times++) {
		ck_assert_int_eq(watch().count, 2);
		wait_for(MS(3999));
		expect_phase("response");
	}
	tap(1);
	wait_for(SECONDS(7));
	expect_phase("response");
	wait_for(SECONDS(1));
	expect_phase("lost");
	ck_assert_int_eq(cabinet.status.hints, 0);
}
END_TEST

START_TEST(a_repeating_series_is_still_abandoned)
{
	start_with("repeat", SECONDS(4));
	wait_for(SECONDS(80));
	expect_phase("idle");
}
END_TEST

RUN_TESTS(setup, start_takes_over_a_game_only_once_it_has_waited_5_s_for_a_press,
	  it_never_takes_over_a_paid_game,
	  a_completed_round_pulses_its_output_and_with_cheer_lights_and_sounds,
	  the_series_repeats_at_no_cost_until_an_answer_is_begun,
	  a_repeating_series_is_still_abandoned)
