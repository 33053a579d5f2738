#include "tests/core/rig.h"

static void setup(void)
{
	offer("span");
	boot();
	act(CONTROL_START);
}

/* Answers with the first two pads swapped. */
static void answer_wrongly(void)
{
	struct showing shown = watch();

	for (int step = 0; step < shown.count; step++) {
		ck_assert(cabinet.status.progress == step && !heard(NOTICE_MISTAKE));
		tap(shown.pad[step < 2 ? !step : step]);
		expect_pitch(rules.pitch[shown.pad[step < 2 ? !step : step] - 1]);
	}
	ck_assert(heard(NOTICE_MISTAKE));
}

START_TEST(lengths_run_from_2_to_9_at_a_pad_a_second_with_no_pad_twice)
{
	for (int length = 2; length <= 9; length++) {
		struct showing shown = watch();
		uint32_t pads = 0;

		for (int step = 0; step < shown.count; step++)
			pads |= PAD(shown.pad[step]);
		ck_assert(shown.count == length && bit_count(pads) == length);
		ck_assert_int_eq(shown.on[1] - shown.on[0], SECONDS(1));
		repeat(&shown);
	}
	expect_phase("won");
	ck_assert(cabinet.status.last_score == 9 && cabinet.status.best == 9);
}
END_TEST

START_TEST(with_too_few_pads_none_comes_twice_in_a_row)
{
	struct showing shown;

	rules.pads = 3;
	set("span", "first_length", 9);
	boot();
	act(CONTROL_START);
	shown = watch();
	ck_assert_int_eq(shown.count, 9);
	for (int step = 1; step < shown.count; step++)
		ck_assert_int_ne(shown.pad[step], shown.pad[step - 1]);
}
END_TEST

START_TEST(each_length_has_two_tries_and_the_score_is_the_longest_that_was_repeated)
{
	cabinet.records.counts.game[id_of("span")].scores[2] = 15;
	cabinet.records.counts.game[id_of("span")].scores[6] = 5;
	answer_wrongly();
	ck_assert_str_eq(figure("tries"), "1");
	play_rounds(2);
	answer_wrongly();
	expect_phase("mistake");
	answer_wrongly();
	expect_phase("lost");
	ck_assert(cabinet.status.length == 4 && cabinet.status.last_score == 3);
	wait_for_phase(PHASE_IDLE);
	expect_marquee("0303Pc7503");
}
END_TEST

RUN_TESTS(setup, lengths_run_from_2_to_9_at_a_pad_a_second_with_no_pad_twice,
	  with_too_few_pads_none_comes_twice_in_a_row,
	  each_length_has_two_tries_and_the_score_is_the_longest_that_was_repeated)
