/* Small panels, and the Game button. */
#include "tests/core/rig.h"

START_TEST(start_and_strict_alone_play_practice)
{
	offer("practice");
	boot();
	ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
	push(CONTROL_START);
	play_rounds(1);
	push(CONTROL_STRICT);
	ck_assert_int_eq(watch().count, 1);
	push(CONTROL_STRICT);
	play_rounds(1);
	push(CONTROL_START);
	ck_assert_int_eq(watch().count, 2);
	push(CONTROL_START);
	expect_phase("idle");
}
END_TEST

START_TEST(nothing_stands_in_for_a_wired_control)
{
	offer("practice");
	rules.wired |= BIT(CONTROL_NEXT) | BIT(CONTROL_RESET) | BIT(CONTROL_REPLAY);
	boot();
	push(CONTROL_START);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_IN_PHASE);
	play_rounds(1);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_IN_PHASE);
	ck_assert_int_eq(push(CONTROL_STRICT), IGNORED_IN_PHASE);
}
END_TEST

START_TEST(with_no_start_button_a_pad_goes_on_after_a_second)
{
	for (int i = 0; i < 2; i++) {
		offer(i ? "grid" : "practice");
		rules.wired = 0;
		boot();
		tap(1);
		ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
		play_rounds(1);
		wait_for(MS(900));
		ck_assert_int_eq(tap(1), IGNORED_TOO_SOON);
		tap(1);
		expect_phase("playback");
		expect_game(round, 2);
	}
}
END_TEST

START_TEST(with_a_start_button_a_pad_starts_only_from_idle)
{
	offer("grid");
	boot();
	tap(1);
	play_rounds(1);
	wait_for(SECONDS(2));
	ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
	ck_assert(cabinet.frame.lit & BIT(OUTPUT_START));
}
END_TEST

START_TEST(game_steps_through_the_list_between_games_and_shows_the_choice)
{
	rules.games = (struct numbers){ 2, { id_of("practice"), id_of("classic") } };
	boot();
	push(CONTROL_GAME);
	wait_for(MS(999));
	expect_digits("CL");
	wait_for(MS(1));
	expect_digits("--");
	push(CONTROL_GAME);
	expect_digits("Pr");
	ck_assert_int_eq(send(EVENT_SELECT, id_of("grid")), IGNORED_NOT_OFFERED);
	push(CONTROL_START);
	ck_assert_int_eq(push(CONTROL_GAME), IGNORED_IN_PHASE);
	ck_assert_int_eq(send(EVENT_SELECT, id_of("classic")), IGNORED_IN_PHASE);
	expect_game(id, id_of("practice"));
}
END_TEST

RUN_TESTS(default_rules, start_and_strict_alone_play_practice,
	  nothing_stands_in_for_a_wired_control, with_no_start_button_a_pad_goes_on_after_a_second,
	  with_a_start_button_a_pad_starts_only_from_idle,
	  game_steps_through_the_list_between_games_and_shows_the_choice)
