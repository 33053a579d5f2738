/* The rig's code is 2 1, and then 1 1 2. */
#include "tests/core/rig.h"

static void setup(void)
{
	offer("code");
	rules.wired = 0;
	boot();
}

static void enter(const char *pads)
{
	tap_all(pads);
	wait_for(SECONDS(2));
}

START_TEST(the_first_press_counts_and_nothing_is_played_back)
{
	enter("21");
	ck_assert(cabinet.status.round == 2 && !cabinet.status.progress && !lit_pads());
	wait_for(DAY);
	tap_all("112");
	ck_assert(cabinet.status.won && cabinet.status.win_output &&
		  cabinet.status.last_score == 2);
}
END_TEST

START_TEST(nothing_tells_a_wrong_press_from_a_right_one_until_the_stage_is_whole)
{
	struct status right;

	for (int pad = 1; pad <= 2; pad++) {
		boot();
		enter("21");
		tap(pad);
		expect_lit(PAD(pad));
		expect_pitch(rules.pitch[pad - 1]);
		expect_digits("01");
		if (pad == 1)
			right = cabinet.status;
	}
	right.game_id = cabinet.status.game_id;
	right.started_at = cabinet.status.started_at;
	ck_assert(same_bytes(&right, &cabinet.status, sizeof(right)) && !right.figure[0].name);
	enter("12");
	ck_assert(heard(NOTICE_MISTAKE) && cabinet.status.round == 2 && !cabinet.status.progress);
	tap_all("112");
	expect_phase("won");
}
END_TEST

START_TEST(a_pause_clears_only_that_entry)
{
	enter("21");
	tap(4);
	wait_for(SECONDS(7));
	ck_assert(!cabinet.status.failed);
	ck_assert(cabinet.status.round == 2 && !cabinet.status.progress);
	tap_all("112");
	expect_phase("won");
}
END_TEST

START_TEST(hint_plays_the_stage_once_and_skip_completes_it_even_before_the_first_press)
{
	struct showing shown;

	act(CONTROL_SKIP);
	wait_for(SECONDS(1));
	tap(3);
	act(CONTROL_HINT);
	shown = watch();
	ck_assert(shown.count == 3 && shown.pad[0] == 1 && shown.pad[2] == 2);
	repeat(&shown);
	ck_assert(cabinet.status.won && !cabinet.status.solved && !cabinet.status.best);
}
END_TEST

START_TEST(it_resumes_at_its_stage_and_show_key_gives_only_that_one)
{
	set("code", "resume", true);
	set("code", "show_key", true);
	boot();
	enter("21");
	boot();
	tap(1);
	ck_assert_str_eq(figure("practice_key"), "112");
	tap_all("12");
	expect_phase("won");
}
END_TEST

START_TEST(progress_belongs_to_the_codes_with_which_it_was_made)
{
	struct numbers *first = setting("code", "stage1"), *second = setting("code", "stage2");

	set("code", "resume", true);
	boot();
	enter("21");
	boot();
	ck_assert_int_eq(cabinet.status.resume_round, 2);
	second->item[0] = 3;
	boot();
	ck_assert_int_eq(cabinet.status.resume_round, 0);

	enter("21");
	send(EVENT_INTERRUPT, 0);
	ck_assert_int_eq(cabinet.status.resume_round, 2);
	first->item[0] = 3;
	send(EVENT_RULES, 0);
	ck_assert_int_eq(cabinet.status.resume_round, 0);
}
END_TEST

START_TEST(progress_outlasts_an_upgrade_and_a_start_with_no_config)
{
	struct rules own;

	set("code", "resume", true);
	boot();
	enter("21");
	cabinet.records.overrides.resume_puzzle = 0;
	boot();
	own = rules;
	memset(setting("code", "stage2"), 0, sizeof(struct numbers));
	rules.provisional = true;
	boot();
	rules = own;
	send(EVENT_RULES, 0);
	ck_assert_int_eq(cabinet.status.resume_round, 2);
}
END_TEST

RUN_TESTS(setup, the_first_press_counts_and_nothing_is_played_back,
	  nothing_tells_a_wrong_press_from_a_right_one_until_the_stage_is_whole,
	  a_pause_clears_only_that_entry,
	  hint_plays_the_stage_once_and_skip_completes_it_even_before_the_first_press,
	  it_resumes_at_its_stage_and_show_key_gives_only_that_one,
	  progress_belongs_to_the_codes_with_which_it_was_made,
	  progress_outlasts_an_upgrade_and_a_start_with_no_config)
