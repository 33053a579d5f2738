#include "tests/core/rig.h"

static int first;

/* Starts a game and answers the cabinet's one step, so the first player must add a step. */
static void begin(void)
{
	struct showing shown;

	act(CONTROL_START);
	shown = watch();
	ck_assert_int_eq(shown.count, 1);
	first = shown.pad[0];
	tap(first);
}

static void setup(void)
{
	offer("extend");
	boot();
	begin();
}

static void next_player(void)
{
	wait_for_phase(PHASE_RESPONSE);
	wait_for(SECONDS(1));
	tap(first);
}

START_TEST(any_pad_joins_the_series_and_the_digits_show_its_length)
{
	expect_digits("01");
	ck_assert_str_eq(cabinet.status.prompt, "add_a_step");
	tap(3);
	expect_lit(PAD(3) | PAD(first));
	expect_digits("02");
	next_player();
	tap_all("32");
	expect_digits("03");
	next_player();
	tap_all("32");
	expect_phase("response");
	expect_game(progress, 3);
}
END_TEST

START_TEST(the_hand_over_is_a_short_cue_and_no_playback)
{
	usec_t pressed = now + SECONDS(1);
	bool chimed = false;

	wait_for(SECONDS(1));
	tap(3);
	wait_for(MS(100));
	for (; cabinet.game.phase == PHASE_BETWEEN; wait_for(MS(10))) {
		expect_lit(cabinet.frame.sound.pitch ? FIRST_BITS(4) : 0);
		chimed |= cabinet.frame.sound.cue == CUE_CHIME;
	}
	expect_phase("response");
	ck_assert(chimed && now - pressed < SECONDS(1));
}
END_TEST

static void expect_loss_showing(int pad)
{
	expect_phase("lost");
	wait_for(SECONDS(2));
	expect_lit(PAD(pad));
	ck_assert_int_eq(best_of("extend"), 2);
}

START_TEST(a_wrong_or_late_pad_loses_and_shows_the_right_one)
{
	tap(3);
	next_player();
	tap(4);
	expect_loss_showing(3);
	wait_for_phase(PHASE_IDLE);
	begin();
	tap(2);
	next_player();
	wait_for(MS(4950));
	expect_loss_showing(2);
}
END_TEST

START_TEST(the_new_step_must_come_in_time_too)
{
	wait_for(MS(4949));
	expect_phase("response");
	wait_for(MS(1));
	expect_phase("lost");
}
END_TEST

START_TEST(reaching_31_steps_wins_and_fires_no_output)
{
	rules.win_hold = 0;
	for (int length = 2; length <= 31; length++) {
		for (int step = 2; step <= length; step++)
			tap(step % 4 + 1);
		if (length < 31)
			next_player();
	}
	expect_phase("won");
	expect_game(completed, 31);
	ck_assert(!cabinet.status.win_output && !cabinet.status.latched);
	ck_assert_int_eq(cabinet.records.counts.game[id_of("extend")].wins, 1);
}
END_TEST

START_TEST(solve_still_fires_the_output)
{
	act(CONTROL_SOLVE);
	ck_assert(cabinet.status.win_output);
}
END_TEST

RUN_TESTS(setup, any_pad_joins_the_series_and_the_digits_show_its_length,
	  the_hand_over_is_a_short_cue_and_no_playback,
	  a_wrong_or_late_pad_loses_and_shows_the_right_one, the_new_step_must_come_in_time_too,
	  reaching_31_steps_wins_and_fires_no_output, solve_still_fires_the_output)
