/* Field case 10: buttons that stay down. */
#include "tests/core/rig.h"

START_TEST(a_pad_that_jams_interrupts_and_is_left_out_until_released)
{
	rules.classic.first_round = 19;
	boot();
	act(CONTROL_START);
	press(2);
	wait_for(SECONDS(10) - 1);
	ck_assert_uint_eq(cabinet.stuck, 0);
	wait_for(1);
	ck_assert_uint_eq(cabinet.stuck, PAD(2));
	expect_game(interrupted, true);

	act(CONTROL_START);
	ck_assert_ptr_null(memchr(cabinet.game.sequence, 1, 20));
	play_rounds(2);
	expect_phase("won");
	ck_assert_int_eq(cabinet.records.game[GAME_CLASSIC].best, 0);

	release(2);
	wait_for_phase(PHASE_IDLE);
	act(CONTROL_START);
	ck_assert_ptr_nonnull(memchr(cabinet.game.sequence, 1, 20));
}
END_TEST

START_TEST(one_held_from_boot_does_nothing)
{
	power_on(1);
	send(EVENT_FOUND_HELD, 0);
	send(EVENT_FOUND_HELD, BUTTON(CONTROL_SOLVE));
	ck_assert_uint_eq(cabinet.stuck, PAD(1) | BIT(BUTTON(CONTROL_SOLVE)));
	expect_mode("selftest");
	release(1);
	expect_phase("idle");
}
END_TEST

START_TEST(a_stuck_control_interrupts_nothing_and_has_its_stand_in)
{
	offer(GAME_PRACTICE);
	boot();
	send(EVENT_PRESS, BUTTON(CONTROL_START));
	wait_for(SECONDS(11));
	tap(cabinet.game.sequence[0] + 1);
	expect_phase("between");
	wait_for(SECONDS(1));
	tap(1);
	expect_game(round, 2);
}
END_TEST

START_TEST(start_is_refused_when_the_game_would_be_unfair_or_impossible)
{
	fix_sequence(&rules.classic.series, "121");
	boot();
	send(EVENT_FOUND_HELD, 2);
	ck_assert_int_eq(cabinet_would(&cabinet, CONTROL_START), ACCEPTED);
	rules.coins_per_game = 1;
	push(CONTROL_COIN);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);
	ck_assert_int_eq(cabinet_credits(&cabinet), 1);
	rules.coins_per_game = 0;
	send(EVENT_FOUND_HELD, 1);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);

	for (enum game_id id = 0; id < GAME_COUNT; id++) {
		offer(id);
		boot();
		for (int pad = id == GAME_GRID ? 7 : 2; pad < rules.pads; pad++)
			send(EVENT_FOUND_HELD, pad);
		ck_assert_int_eq(cabinet_would(&cabinet, CONTROL_START), ACCEPTED);
		send(EVENT_FOUND_HELD, 0);
		ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);
	}
}
END_TEST

RUN_TESTS(default_rules, a_pad_that_jams_interrupts_and_is_left_out_until_released,
	  one_held_from_boot_does_nothing, a_stuck_control_interrupts_nothing_and_has_its_stand_in,
	  start_is_refused_when_the_game_would_be_unfair_or_impossible)
