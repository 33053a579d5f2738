#include "tests/core/rig.h"

static void setup(void)
{
	offer("practice");
	fix_sequence("practice", "13142");
	boot();
}

/* Leaves the game in `response`. */
static void reach_round(int round)
{
	act(CONTROL_START);
	while (cabinet.game.round < round) {
		play_rounds(1);
		act(CONTROL_NEXT);
	}
	watch();
}

static void reach(enum phase phase)
{
	setup();
	if (phase != PHASE_IDLE)
		reach_round(phase == PHASE_WON ? 5 : 2);
	if (phase == PHASE_PLAYBACK)
		act(CONTROL_REPLAY);
	if (phase == PHASE_BETWEEN || phase == PHASE_WON || phase == PHASE_LOST)
		tap_all(phase == PHASE_BETWEEN ? "13" : phase == PHASE_WON ? "13142" : "2");
	expect_phase(phase_names[phase]);
}

START_TEST(every_cell_of_the_phase_table)
{
	/*
	 * Each letter is the initial of the phase that an input leads to; a dot means that the
	 * input is ignored. The last column is a pad.
	 */
	static const enum control columns[] = { CONTROL_START, CONTROL_STRICT, CONTROL_REPLAY,
						CONTROL_NEXT, CONTROL_RESET };
	static const char *const table[PHASE_COUNT] = {
		[PHASE_IDLE] = "p...i.",     [PHASE_PLAYBACK] = "....i.",
		[PHASE_RESPONSE] = "..p.ir", [PHASE_BETWEEN] = "..ppi.",
		[PHASE_WON] = "....i.",	     [PHASE_LOST] = "....i.",
	};

	for (enum phase phase = 0; phase < PHASE_COUNT; phase++) {
		for (int column = 0; table[phase] && table[phase][column]; column++) {
			struct game before;
			enum result result;

			reach(phase);
			before = cabinet.game;
			result = column < LENGTH(columns) ? act(columns[column]) : press(1);
			ck_assert_int_eq(result == ACCEPTED, table[phase][column] != '.');
			if (result == ACCEPTED)
				ck_assert_int_eq(*phase_names[cabinet.game.phase],
						 table[phase][column]);
			else
				ck_assert_mem_eq(&before, &cabinet.game, sizeof(before));
		}
	}
}
END_TEST

START_TEST(a_playback_waits_500_ms_and_ends_after_its_last_gap)
{
	struct showing shown;
	usec_t asked;

	reach_round(3);
	asked = now;
	act(CONTROL_REPLAY);
	shown = watch();
	ck_assert_int_eq(shown.count, 3);
	for (int step = 0; step < 3; step++) {
		ck_assert_int_eq(shown.pad[step], "131"[step] - '0');
		ck_assert_int_eq(shown.on[step], asked + MS(500) * (step + 1));
		ck_assert_int_eq(shown.off[step], shown.on[step] + MS(350));
	}
	ck_assert_int_eq(now, asked + MS(2000));
}
END_TEST

START_TEST(round_3_needs_all_three_and_then_waits_for_next)
{
	reach_round(3);
	tap_all("13");
	wait_for(SECONDS(3600));
	expect_phase("response");
	expect_game(progress, 2);
	tap(1);
	expect_game(completed, 3);
	wait_for(SECONDS(3600));
	expect_phase("between");
	expect_digits("03");
}
END_TEST

START_TEST(a_wrong_third_pad_loses_there_and_the_result_stays)
{
	reach_round(3);
	tap_all("132");
	wait_for(SECONDS(3600));
	expect_phase("lost");
	expect_game(progress, 2);
	expect_digits("02");
	expect_dark_and_silent();
}
END_TEST

START_TEST(a_repeated_pad_needs_two_presses)
{
	fix_sequence("practice", "33");
	boot();
	reach_round(2);
	tap(3);
	expect_phase("response");
	tap(3);
	expect_phase("won");
}
END_TEST

START_TEST(a_replay_clears_progress_earns_nothing_and_can_lose)
{
	reach_round(3);
	tap_all("131");
	act(CONTROL_REPLAY);
	expect_game(progress, 0);
	play_rounds(1);
	expect_phase("between");
	expect_game(completed, 3);
	act(CONTROL_REPLAY);
	watch();
	tap(4);
	expect_phase("lost");
	expect_game(completed, 3);
}
END_TEST

START_TEST(round_5_wins_and_reset_clears_everything)
{
	reach(PHASE_WON);
	expect_game(completed, 5);
	act(CONTROL_RESET);
	expect_game(round + cabinet.game.progress + cabinet.game.completed, 0);
	expect_game(sequence[1], 0);
}
END_TEST

START_TEST(reset_in_a_playback_leaves_no_timer_that_opens_response)
{
	struct deadline stale;

	act(CONTROL_START);
	wait_for(MS(999));
	stale = cabinet_deadline(&cabinet);
	act(CONTROL_RESET);
	handle(&(struct event){ EVENT_TIMER, .time = stale.at, .deadline = stale });
	wait_for(SECONDS(10));
	expect_phase("idle");
}
END_TEST

START_TEST(the_timed_variant_loses_on_a_timeout)
{
	set("practice", "timeout", SECONDS(5));
	reach_round(1);
	wait_for(MS(4999));
	expect_phase("response");
	wait_for(MS(1));
	expect_phase("lost");
}
END_TEST

RUN_TESTS(setup, every_cell_of_the_phase_table, a_playback_waits_500_ms_and_ends_after_its_last_gap,
	  round_3_needs_all_three_and_then_waits_for_next,
	  a_wrong_third_pad_loses_there_and_the_result_stays, a_repeated_pad_needs_two_presses,
	  a_replay_clears_progress_earns_nothing_and_can_lose,
	  round_5_wins_and_reset_clears_everything,
	  reset_in_a_playback_leaves_no_timer_that_opens_response,
	  the_timed_variant_loses_on_a_timeout)
