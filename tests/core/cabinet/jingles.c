#include "tests/core/rig.h"

#define expect_cue(wanted) ck_assert_int_eq(cabinet.frame.sound.cue, wanted)

static void setup(void)
{
	default_rules();
	boot();
}

START_TEST(a_coin_chimes_but_not_during_a_playback_or_in_sleep)
{
	act(CONTROL_COIN);
	expect_pitch(880);
	wait_for(MS(100));
	expect_pitch(1175);
	wait_for(MS(200));
	expect_cue(CUE_NONE);
	act(CONTROL_START);
	wait_for(MS(500));
	act(CONTROL_COIN);
	expect_cue(CUE_NONE);
	send(EVENT_SLEEP, true);
	act(CONTROL_COIN);
	expect_dark_and_silent();
	ck_assert_int_eq(cabinet.frame.volume, 0);
}
END_TEST

START_TEST(start_and_attract_are_cued_and_have_no_sound_of_their_own)
{
	act(CONTROL_START);
	expect_cue(CUE_START);
	expect_pitch(0);
	act(CONTROL_RESET);
	for (int minute = 0; minute < 2; minute++) {
		wait_for(SECONDS(30));
		expect_cue(CUE_ATTRACT);
		expect_pitch(0);
		wait_for(SECONDS(30));
		expect_cue(CUE_NONE);
	}
}
END_TEST

START_TEST(a_preview_stops_the_last_file_and_is_heard_even_in_sleep_but_not_in_a_game)
{
	send(EVENT_SLEEP, true);
	send(EVENT_PREVIEW, 0);
	expect_cue(CUE_NONE);
	ck_assert_int_eq(cabinet.frame.volume, 0);
	wait_for(MS(300));
	expect_cue(CUE_PREVIEW);
	wait_for(SECONDS(30));
	ck_assert_int_eq(cabinet.frame.volume, 70);
	wait_for(SECONDS(2));
	ck_assert_int_eq(cabinet.frame.volume, 0);
	send(EVENT_SLEEP, false);
	act(CONTROL_START);
	ck_assert_int_eq(send(EVENT_PREVIEW, 0), IGNORED_IN_PHASE);
}
END_TEST

RUN_TESTS(setup, a_preview_stops_the_last_file_and_is_heard_even_in_sleep_but_not_in_a_game,
	  a_coin_chimes_but_not_during_a_playback_or_in_sleep,
	  start_and_attract_are_cued_and_have_no_sound_of_their_own)
