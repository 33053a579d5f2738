/* Classic's options for escape rooms and public cabinets. */
#include <string.h>

#include "tests/core/rig.h"

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "3142");
	*(struct numbers *)setting("classic", "lengths") = (struct numbers){ 2, { 2, 4 } };
}

static void start_with(const char *key, int value)
{
	ck_assert(set("classic", key, value));
	boot();
	act(CONTROL_START);
}

START_TEST(the_rounds_have_those_lengths_and_may_be_answered_backwards)
{
	start_with("answer", 1);
	ck_assert_int_eq(watch().count, 2);
	tap(3);
	expect_lit(PAD(1));
	watch();
	ck_assert_str_eq(cabinet.status.prompt, "backwards");
	tap_all("13");
	ck_assert_int_eq(watch().count, 4);
	ck_assert(cabinet.status.round == 2 && cabinet.status.rounds == 2);
	tap_all("2413");
	expect_phase("won");
}
END_TEST

START_TEST(with_no_reveal_no_pad_stands_out_after_a_mistake_or_a_loss)
{
	set("classic", "lives", 2);
	start_with("reveal", false);
	for (int life = 0; life < 2; life++) {
		watch();
		for (tap(4); cabinet.game.phase == (life ? PHASE_LOST : PHASE_MISTAKE);
		     wait_for(MS(50)))
			ck_assert(!lit_pads() || lit_pads() == FIRST_BITS(4));
	}
	ck_assert(heard(NOTICE_LOST));
}
END_TEST

START_TEST(with_no_restart_start_is_ignored_in_a_game)
{
	start_with("restart", false);
	play_rounds(1);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_IN_PHASE);
	play_rounds(1);
	wait_for_phase(PHASE_IDLE);
	ck_assert_int_eq(push(CONTROL_START), ACCEPTED);
}
END_TEST

START_TEST(only_the_right_pad_counts_early_and_only_in_the_last_note)
{
	for (int early = 0; early < 2; early++) {
		start_with("early_answer", early);
		wait_for(MS(900));
		ck_assert_int_eq(tap(3), IGNORED_IN_PHASE);
		wait_for(MS(600));
		expect_lit(PAD(1));
		ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
		ck_assert_int_eq(tap(3), early ? ACCEPTED : IGNORED_IN_PHASE);
		expect_lit(early ? PAD(3) : PAD(1));
	}
	tap(1);
	expect_game(completed, 1);
}
END_TEST

START_TEST(a_hint_plays_the_series_again_for_nothing_but_the_best_score)
{
	set("classic", "lives", 1);
	start_with("show_key", true);
	ck_assert_str_eq(figure("practice_key"), "3142");
	ck_assert_int_eq(act(CONTROL_HINT), IGNORED_IN_PHASE);
	watch();
	tap(3);
	ck_assert_int_eq(push(CONTROL_HINT), ACCEPTED);
	ck_assert(heard(NOTICE_HINT) && cabinet.status.hints == 1 &&
		  cabinet.records.counts.meters.hints == 1);
	play_rounds(2);
	ck_assert(cabinet.records.counts.game[0].wins == 1 && best_of("classic") == 0);
}
END_TEST

START_TEST(a_player_who_copies_along_one_who_starts_early_and_one_who_waits_all_win)
{
	static const char *const series[] = { "121", "1121", "111", "123" };

	for (int i = 0; i < 3 * LENGTH(series); i++) {
		const char *pads = series[i / 3];
		int length = (int)strlen(pads), style = i % 3;

		default_rules();
		fix_sequence("classic", pads);
		set("classic", "first_round", length);
		set("classic", "early_answer", true);
		boot();
		act(CONTROL_START);
		wait_for(MS(900));
		for (int step = 0; step < length; step++, wait_for(MS(650))) {
			if (style == 0 || (style == 1 && step == length - 1))
				tap(style ? 1 : pads[step] - '0');
			else
				wait_for(MS(50));
		}
		for (const char *pad = pads + (style == 1); *pad; pad++)
			tap(*pad - '0');
		require(heard(NOTICE_WON) && !heard(NOTICE_MISTAKE), "%s, style %d", pads, style);
	}
}
END_TEST

START_TEST(progress_belongs_to_the_sequence_with_which_it_was_made)
{
	default_rules();
	fix_sequence("classic", "1234");
	set("classic", "resume", true);
	boot();
	act(CONTROL_START);
	play_rounds(2);
	set("classic", "gap", MS(50));
	boot();
	ck_assert_int_eq(cabinet.status.resume_round, 3);
	fix_sequence("classic", "4321");
	boot();
	ck_assert_int_eq(cabinet.status.resume_round, 0);
}
END_TEST

RUN_TESTS(setup, the_rounds_have_those_lengths_and_may_be_answered_backwards,
	  with_no_reveal_no_pad_stands_out_after_a_mistake_or_a_loss,
	  with_no_restart_start_is_ignored_in_a_game,
	  only_the_right_pad_counts_early_and_only_in_the_last_note,
	  a_hint_plays_the_series_again_for_nothing_but_the_best_score,
	  a_player_who_copies_along_one_who_starts_early_and_one_who_waits_all_win,
	  progress_belongs_to_the_sequence_with_which_it_was_made)
