/* Rules that hold in every game, tested on classic. */
#include "tests/core/rig.h"

/* Leaves the game in `response`, with 1 1 2 3 to be answered. */
static void setup(void)
{
	default_rules();
	fix_sequence("classic", "11234");
	set("classic", "first_round", 4);
	boot();
	act(CONTROL_START);
	watch();
}

START_TEST(a_pad_outside_response_is_dark_silent_and_not_queued)
{
	act(CONTROL_START);
	ck_assert_int_eq(press(1), IGNORED_IN_PHASE);
	expect_dark_and_silent();
	watch();
	wait_for(SECONDS(1));
	release(1);
	expect_game(progress, 0);
	expect_dark_and_silent();
}
END_TEST

START_TEST(a_held_pad_counts_once)
{
	press(1);
	ck_assert_int_eq(press(1), IGNORED_HELD);
	expect_game(progress, 1);
}
END_TEST

START_TEST(a_press_shows_for_at_least_150_ms_and_at_most_2_s)
{
	tap(1);
	wait_for(MS(99));
	expect_lit(PAD(1));
	expect_pitch(415);
	wait_for(MS(1));
	expect_dark_and_silent();
	wait_for(SECONDS(1));
	press(1);
	wait_for(MS(1999));
	expect_lit(PAD(1));
	wait_for(MS(1));
	expect_dark_and_silent();
	wait_for(MS(500));
	release(1);
	expect_dark_and_silent();
}
END_TEST

START_TEST(two_quick_presses_of_one_pad_are_two_notes)
{
	uint32_t first;

	tap(1);
	first = cabinet.frame.sound.serial;
	tap(1);
	ck_assert_uint_ne(cabinet.frame.sound.serial, first);
	expect_game(progress, 2);
}
END_TEST

START_TEST(of_overlapping_presses_the_newest_sounds)
{
	tap(1);
	press(1);
	wait_for(MS(200));
	press(2);
	expect_lit(PAD(1) | PAD(2));
	expect_pitch(310);
	release(1);
	expect_lit(PAD(2));
	expect_game(progress, 3);
}
END_TEST

START_TEST(abandon_counts_from_the_last_correct_press)
{
	wait_for(SECONDS(59));
	tap(1);
	wait_for(MS(59949));
	expect_phase("response");
	wait_for(MS(1));
	expect_phase("idle");
	ck_assert(cabinet.game.interrupted && heard(NOTICE_INTERRUPTED));
	expect_game(progress, 0);
}
END_TEST

START_TEST(abandon_adds_up_over_timeouts_and_strict_restarts)
{
	int mistakes = 0;

	set("classic", "timeout", SECONDS(25));
	act(CONTROL_STRICT);
	act(CONTROL_START);
	while (cabinet.game.phase != PHASE_IDLE && mistakes < 9) {
		wait_for(SECONDS(1));
		mistakes += heard(NOTICE_MISTAKE);
	}
	ck_assert_int_eq(mistakes, 2);
}
END_TEST

START_TEST(a_playback_does_not_use_up_abandon)
{
	rules.abandon = SECONDS(1);
	act(CONTROL_START);
	ck_assert_int_eq(watch().count, 4);
	expect_phase("response");
}
END_TEST

START_TEST(being_over_a_second_late_interrupts_a_playback)
{
	for (int late = 0; late < 2; late++) {
		struct deadline deadline;

		act(CONTROL_START);
		wait_for(MS(500));
		deadline = cabinet_deadline(&cabinet);
		now = deadline.at + SECONDS(1) + late;
		handle(&(struct event){ EVENT_TIMER, .time = now, .deadline = deadline });
		expect_game(interrupted, late);
	}
}
END_TEST

START_TEST(only_losing_a_pad_interrupts_a_free_game)
{
	send(EVENT_FAULTS, FIRST_BITS(FAULT_COUNT));
	send(EVENT_LOST_OUTPUTS, CONTROL_LAMPS | BIT(OUTPUT_WIN));
	send(EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_START)));
	expect_phase("response");
	send(EVENT_LOST_BUTTONS, PAD(4));
	expect_game(interrupted, true);
}
END_TEST

START_TEST(start_or_reset_clears_interrupted)
{
	send(EVENT_INTERRUPT, 0);
	act(CONTROL_START);
	expect_game(interrupted, false);
	send(EVENT_INTERRUPT, 0);
	act(CONTROL_RESET);
	expect_game(interrupted, false);
}
END_TEST

START_TEST(a_won_game_is_not_interrupted)
{
	tap_all("1123");
	play_rounds(1);
	ck_assert_int_eq(send(EVENT_INTERRUPT, 0), IGNORED_IN_PHASE);
	expect_phase("won");
}
END_TEST

START_TEST(time_never_runs_backwards)
{
	now -= SECONDS(5);
	tap(1);
	now += SECONDS(5);
	wait_for(MS(99));
	expect_lit(PAD(1));
}
END_TEST

START_TEST(uptime_passing_2_to_the_31_and_32_ms_has_no_effect)
{
	for (int power = 31; power <= 32; power++) {
		struct showing shown;

		now = MS(INT64_C(1) << power) - MS(4000);
		boot();
		act(CONTROL_START);
		shown = watch();
		ck_assert_int_eq(shown.off[3] - shown.on[0], MS(2700));
	}
}
END_TEST

START_TEST(a_third_quick_flash_stays_lit_but_a_fast_playback_is_as_configured)
{
	struct showing shown;

	fix_sequence("classic", "111112");
	set("classic", "first_round", 6);
	((struct durations *)setting("classic", "note_length"))->item[1] = MS(100);
	act(CONTROL_START);
	shown = watch();
	ck_assert(shown.count == 6 && shown.off[3] - shown.on[3] == MS(100));
	wait_for(SECONDS(1));
	for (int i = 0; i < 3; i++) {
		expect_lit(0);
		tap(1);
		wait_for(MS(150));
	}
	wait_for(MS(399));
	expect_lit(PAD(1));
	expect_pitch(0);
	wait_for(MS(1));
	expect_lit(0);
}
END_TEST

RUN_TESTS(setup, a_pad_outside_response_is_dark_silent_and_not_queued, a_held_pad_counts_once,
	  a_press_shows_for_at_least_150_ms_and_at_most_2_s,
	  two_quick_presses_of_one_pad_are_two_notes, of_overlapping_presses_the_newest_sounds,
	  abandon_counts_from_the_last_correct_press,
	  abandon_adds_up_over_timeouts_and_strict_restarts, a_playback_does_not_use_up_abandon,
	  being_over_a_second_late_interrupts_a_playback, only_losing_a_pad_interrupts_a_free_game,
	  start_or_reset_clears_interrupted, a_won_game_is_not_interrupted,
	  time_never_runs_backwards, uptime_passing_2_to_the_31_and_32_ms_has_no_effect,
	  a_third_quick_flash_stays_lit_but_a_fast_playback_is_as_configured)
