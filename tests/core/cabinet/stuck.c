/* Buttons that stay down. */
#include "tests/core/rig.h"

START_TEST(a_pad_that_jams_interrupts_and_is_left_out_until_released)
{
	set("classic", "first_round", 19);
	boot();
	act(CONTROL_START);
	press(2);
	wait_for(SECONDS(10) - 1);
	ck_assert_uint_eq(cabinet.status.stuck, 0);
	wait_for(1);
	ck_assert_uint_eq(cabinet.status.stuck, PAD(2));
	expect_game(interrupted, true);

	act(CONTROL_START);
	ck_assert_ptr_null(memchr(cabinet.game.sequence, 1, 20));
	play_rounds(2);
	expect_phase("won");
	ck_assert_int_eq(best_of("classic"), 0);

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
	ck_assert_uint_eq(cabinet.status.stuck, PAD(1) | BIT(BUTTON(CONTROL_SOLVE)));
	expect_mode("selftest");
	release(1);
	expect_phase("idle");
}
END_TEST

START_TEST(a_stuck_control_interrupts_nothing_and_has_its_stand_in)
{
	offer("practice");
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
	fix_sequence("classic", "121");
	boot();
	send(EVENT_FOUND_HELD, 2);
	ck_assert(cabinet.status.accepts & BIT(CONTROL_START));
	rules.coins_per_game = 1;
	push(CONTROL_COIN);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);
	ck_assert_int_eq(cabinet.status.credits, 1);
	rules.coins_per_game = 0;
	send(EVENT_FOUND_HELD, 1);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);

	for (int id = 0; id < catalog_count; id++) {
		offer(catalog_game(id)->name);
		boot();
		for (int pad = cabinet.game.terms.fewest_pads +
			       bit_count(cabinet.game.terms.needed_pads);
		     pad < rules.pads; pad++)
			send(EVENT_FOUND_HELD, pad);
		ck_assert(cabinet.status.accepts & BIT(CONTROL_START));
		send(EVENT_FOUND_HELD, 0);
		ck_assert_int_eq(act(CONTROL_START), IGNORED_STUCK);
	}
}
END_TEST

START_TEST(a_pad_without_its_button_or_lamp_is_left_out)
{
	set("classic", "first_round", 20);
	boot();
	send(EVENT_LOST_BUTTONS, PAD(1));
	send(EVENT_LOST_OUTPUTS, PAD(2));
	act(CONTROL_START);
	ck_assert(!memchr(cabinet.game.sequence, 0, 20) && !memchr(cabinet.game.sequence, 1, 20));
	wait_for_phase(PHASE_RESPONSE);
	ck_assert_int_eq(tap(2), IGNORED_IN_PHASE);
	send(EVENT_LOST_OUTPUTS, PAD(2) | PAD(3));
	ck_assert_int_eq(act(CONTROL_START), IGNORED_OUT_OF_ORDER);
	/* With no lamp at all, it is played by ear. */
	send(EVENT_LOST_OUTPUTS, PADS);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
}
END_TEST

RUN_TESTS(default_rules, a_pad_without_its_button_or_lamp_is_left_out,
	  a_pad_that_jams_interrupts_and_is_left_out_until_released,
	  one_held_from_boot_does_nothing, a_stuck_control_interrupts_nothing_and_has_its_stand_in,
	  start_is_refused_when_the_game_would_be_unfair_or_impossible)
