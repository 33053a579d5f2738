#include <string.h>

#include "tests/core/rig.h"

static void setup(void)
{
	offer("grid");
	boot();
}

static void expect_level(int level, int wins)
{
	ck_assert_int_eq(*figure("level"), '0' + level);
	ck_assert_int_eq(*figure("wins"), '0' + wins);
}

static void succeed(void)
{
	wait_for(SECONDS(1));
	act(CONTROL_START);
	play_rounds(1);
}

static void press_the_first_pad_every_time(void)
{
	int pad;

	wait_for(SECONDS(1));
	act(CONTROL_START);
	pad = watch().pad[0];
	while (cabinet.game.phase == PHASE_RESPONSE) {
		expect_game(failed, false);
		wait_for(MS(400));
		tap(pad);
	}
}

START_TEST(each_round_has_new_saturated_colours_and_distinct_pads)
{
	struct frame before = { 0 };

	for (int round = 0; round < 100; round++) {
		struct showing shown;

		act(CONTROL_START);
		ck_assert_mem_ne(before.lamp, cabinet.frame.lamp, sizeof(before.lamp));
		before = cabinet.frame;
		for (int pad = 0; pad < 16; pad++) {
			struct rgb color = before.lamp[pad].color;

			require(MAX(color.red, MAX(color.green, color.blue)) == 255 &&
					MIN(color.red, MIN(color.green, color.blue)) == 0 &&
					before.lamp[pad].level == LEVEL_RESTING,
				"a resting pad is not saturated");
		}
		shown = watch();
		ck_assert_int_eq(
			bit_count(PAD(shown.pad[0]) | PAD(shown.pad[2]) | PAD(shown.pad[4])), 3);
	}
}
END_TEST

START_TEST(each_pad_blinks_white_twice_in_five_periods)
{
	usec_t began = now;
	struct showing shown;

	act(CONTROL_START);
	expect_digits("03");
	wait_for(MS(200));
	ck_assert_mem_eq(&cabinet.frame.lamp[__builtin_ctz(lit_pads())], "\xff\xff\xff\xff", 4);
	shown = watch();
	ck_assert_int_eq(shown.count, 6);
	for (int i = 0; i < 6; i++) {
		ck_assert_int_eq(shown.pad[i], shown.pad[i ^ 1]);
		ck_assert_int_eq(shown.on[i] - began, MS(1000) * (i / 2) + MS(i % 2 ? 600 : 200));
		ck_assert_int_eq(shown.off[i] - shown.on[i], MS(200));
	}
	ck_assert_int_eq(now - began, SECONDS(3));
}
END_TEST

START_TEST(a_wrong_press_sounds_darkens_its_pad_and_renews_abandon)
{
	int wrong;

	act(CONTROL_START);
	wrong = watch().pad[2];
	wait_for(SECONDS(59));
	press(wrong);
	expect_lit(PAD(wrong));
	expect_pitch(rules.pitch[wrong - 1]);
	ck_assert_int_lt(cabinet.frame.lamp[wrong - 1].level, LEVEL_RESTING);
	release(wrong);
	wait_for(SECONDS(59));
	expect_phase("response");
	wait_for(SECONDS(1));
	expect_game(interrupted, true);
}
END_TEST

START_TEST(success_and_failure_differ_in_light_and_sound_and_wait_for_start)
{
	succeed();
	wait_for(MS(100));
	expect_lit(FIRST_BITS(16));
	ck_assert(!buzzing());
	press_the_first_pad_every_time();
	wait_for(MS(100));
	ck_assert(bit_count(lit_pads()) == 3 && buzzing());
	wait_for(SECONDS(50));
	expect_phase("between");
	expect_dark_and_silent();
	expect_level(3, 1);
	wait_for(SECONDS(10));
	expect_phase("idle");
}
END_TEST

START_TEST(three_wins_raise_the_level_and_the_third_at_level_7_wins)
{
	for (int round = 0; round < 15; round++) {
		expect_level(3 + round / 3, round % 3);
		press_the_first_pad_every_time();
		expect_game(progress, 3 + round / 3);
		succeed();
	}
	expect_phase("won");
	expect_level(7, 3);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_IN_PHASE);
	wait_for(MS(3100));
	expect_phase("idle");
}
END_TEST

START_TEST(start_in_a_round_forgets_its_presses_and_keeps_the_wins)
{
	succeed();
	act(CONTROL_START);
	tap(watch().pad[2]);
	succeed();
	expect_level(3, 2);
}
END_TEST

START_TEST(a_failure_takes_a_life)
{
	set("grid", "lives", 2);
	boot();
	press_the_first_pad_every_time();
	expect_game(lives, 1);
	press_the_first_pad_every_time();
	expect_phase("lost");
	wait_for(MS(3100));
	expect_phase("idle");
}
END_TEST

START_TEST(mashing_start_recolours_the_field_only_three_times_a_second)
{
	int changes = 0;
	struct lamp third;

	boot();
	for (int i = 0; i < 10; i++, wait_for(MS(99))) {
		struct lamp before = cabinet.frame.lamp[0];

		act(CONTROL_START);
		changes += !same_bytes(&before, &cabinet.frame.lamp[0], sizeof(before));
	}
	ck_assert_int_eq(changes, 3);
	third = cabinet.frame.lamp[0];
	wait_for(MS(10));
	ck_assert_mem_ne(&cabinet.frame.lamp[0], &third, sizeof(third));
}
END_TEST

START_TEST(a_right_last_press_does_not_fix_a_wrong_order)
{
	struct showing shown;

	act(CONTROL_START);
	shown = watch();
	tap(shown.pad[2]);
	tap(shown.pad[0]);
	tap(shown.pad[4]);
	expect_game(failed, true);
	expect_level(3, 0);
}
END_TEST

RUN_TESTS(setup, each_round_has_new_saturated_colours_and_distinct_pads,
	  each_pad_blinks_white_twice_in_five_periods,
	  a_wrong_press_sounds_darkens_its_pad_and_renews_abandon,
	  success_and_failure_differ_in_light_and_sound_and_wait_for_start,
	  three_wins_raise_the_level_and_the_third_at_level_7_wins,
	  start_in_a_round_forgets_its_presses_and_keeps_the_wins, a_failure_takes_a_life,
	  mashing_start_recolours_the_field_only_three_times_a_second,
	  a_right_last_press_does_not_fix_a_wrong_order)
