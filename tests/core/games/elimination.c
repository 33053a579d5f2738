#include "tests/core/rig.h"

static void setup(void)
{
	offer("elimination");
	rules.win_hold = 0;
	boot();
	act(CONTROL_START);
}

/* Waits through the playback, taps a wrong pad that is still in the game, and returns that pad. */
static int press_out_of_turn(void)
{
	int wanted = watch().pad[0];
	int pad = __builtin_ctz(cabinet.game.pads & ~PAD(wanted)) + 1;

	tap(pad);
	return pad;
}

static void expect_out(int pad)
{
	expect_phase("mistake");
	expect_lit(PAD(pad));
	expect_digits(((char[]){ 'P', (char)('0' + pad), 0 }));
	ck_assert(buzzing() && !strchr(figure("players"), '0' + pad));
}

START_TEST(a_pad_pressed_out_of_turn_is_out_and_a_new_series_begins)
{
	ck_assert_str_eq(figure("players"), "1234");
	play_rounds(3);
	expect_out(press_out_of_turn());
	ck_assert_int_eq(strlen(figure("players")), 3);
	ck_assert_int_eq(watch().count, 1);
	expect_game(completed, 3);
}
END_TEST

START_TEST(the_wanted_pad_is_out_when_time_runs_out)
{
	struct showing shown;

	play_rounds(1);
	shown = watch();
	ck_assert_int_eq(shown.on[1] - shown.off[0], MS(100));
	tap(shown.pad[0]);
	wait_for(MS(4949));
	expect_phase("response");
	wait_for(MS(1));
	expect_out(shown.pad[1]);
}
END_TEST

START_TEST(a_pad_that_is_out_is_never_drawn_and_does_nothing)
{
	int out = press_out_of_turn();

	for (int round = 0; round < 25; round++) {
		struct showing shown = watch();

		ck_assert_int_ne(shown.pad[round], out);
		ck_assert_int_eq(tap(out), IGNORED_IN_PHASE);
		ck_assert(!(lit_pads() & PAD(out)));
		repeat(&shown);
	}
	press(out);
	wait_for(SECONDS(11));
	ck_assert(cabinet.status.stuck == PAD(out) && game_in_progress(&cabinet.game));
}
END_TEST

START_TEST(the_last_pad_wins_its_lamp_says_so_and_no_output_fires)
{
	uint32_t left = FIRST_BITS(4);

	while (bit_count(left) > 1) {
		int out = press_out_of_turn();

		left &= ~PAD(out);
	}
	for (wait_for_phase(PHASE_WON); cabinet.game.phase == PHASE_WON; wait_for(MS(100))) {
		expect_lit(left);
		ck_assert(!cabinet.status.win_output && !cabinet.status.failed);
	}
	ck_assert_int_eq(cabinet.records.counts.game[id_of("elimination")].wins, 1);
}
END_TEST

START_TEST(at_31_steps_all_that_are_left_share_the_win)
{
	int out = press_out_of_turn();

	play_rounds(31);
	wait_for(SECONDS(1));
	expect_phase("won");
	expect_lit(FIRST_BITS(4) & ~PAD(out));
	ck_assert(!cabinet.status.win_output);
}
END_TEST

START_TEST(a_pad_past_9_is_shown_by_its_number)
{
	rules.pads = 12;
	boot();
	act(CONTROL_START);
	tap(watch().pad[0] == 12 ? 11 : 12);
	ck_assert(cabinet.frame.digits[0] == '1' &&
		  lit_pads() == PAD(cabinet.frame.digits[1] - '0' + 10));
}
END_TEST

static void start_joining(void)
{
	offer("elimination");
	set("elimination", "join", SECONDS(5));
	rules.coins_per_game = 1;
	boot();
	act(CONTROL_COIN);
	tap(2);
}

START_TEST(with_join_only_those_who_pressed_their_pad_in_time_are_in)
{
	start_joining();
	wait_for(SECONDS(4));
	tap(4);
	wait_for(MS(500));
	expect_lit(PAD(2) | PAD(4));
	for (int round = 0; round < 8; round++) {
		ck_assert_str_eq(figure("players"), "24");
		play_rounds(1);
	}
	watch();
	ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
}
END_TEST

START_TEST(one_player_alone_gets_no_game_and_pays_nothing)
{
	start_joining();
	wait_for(SECONDS(5));
	ck_assert_str_eq(cabinet.status.prompt, "two_players");
	ck_assert(cabinet.status.credits == 1 && !plays_of(cabinet.records.counts.game));
}
END_TEST

START_TEST(joining_may_last_longer_than_abandon)
{
	start_joining();
	rules.abandon = SECONDS(2);
	tap(4);
	wait_for(SECONDS(5));
	expect_phase("playback");
}
END_TEST

RUN_TESTS(setup, a_pad_pressed_out_of_turn_is_out_and_a_new_series_begins,
	  the_wanted_pad_is_out_when_time_runs_out,
	  a_pad_that_is_out_is_never_drawn_and_does_nothing,
	  the_last_pad_wins_its_lamp_says_so_and_no_output_fires,
	  at_31_steps_all_that_are_left_share_the_win, a_pad_past_9_is_shown_by_its_number,
	  with_join_only_those_who_pressed_their_pad_in_time_are_in,
	  one_player_alone_gets_no_game_and_pays_nothing, joining_may_last_longer_than_abandon)
