/* The status says how the last game ended, and why the last round went wrong. */
#include "tests/core/rig.h"

static const struct game_result *const result = &cabinet.status.result;
static const struct mistake *const mistake = &cabinet.status.last_mistake;

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "12312");
	set("classic", "lives", 2);
	set("classic", "timeout", SECONDS(3));
	boot();
}

static void expect_result(enum verdict verdict, enum cause cause, int score, int mistakes)
{
	ck_assert_int_eq(result->verdict, verdict);
	ck_assert_int_eq(result->cause, cause);
	ck_assert_int_eq(result->score, score);
	ck_assert_int_eq(result->mistakes, mistakes);
}

static void expect_figure(int index, const char *pads)
{
	const struct numbers *list = &cabinet.status.figure[index].pads;

	ck_assert(cabinet.status.figure[index].is_secret);
	ck_assert_int_eq(list->count, strlen(pads));
	for (int i = 0; i < list->count; i++)
		ck_assert_int_eq(list->item[i], pads[i] - '1');
}

START_TEST(a_game_with_no_press_has_a_result_of_its_own)
{
	rules.coins_per_game = 1;
	rules.tickets.per_round = 1;
	send(EVENT_CREDITS, 2);
	act(CONTROL_START);
	play_rounds(4);
	wait_for(SECONDS(30));
	expect_result(VERDICT_LOST, CAUSE_TOO_SLOW, 4, 2);
	ck_assert(result->tickets == 4 && result->best == BEST_EVER && result->seconds > 10);
	act(CONTROL_START);
	ck_assert_int_eq(result->verdict, VERDICT_NONE);
	wait_for(SECONDS(30));
	expect_result(VERDICT_LOST, CAUSE_TOO_SLOW, 0, 2);
	ck_assert(!result->tickets && result->best == BEST_NONE && result->seconds <= 12);
}
END_TEST

START_TEST(a_best_that_ends_in_a_restart_is_not_the_next_games)
{
	act(CONTROL_START);
	play_rounds(2);
	act(CONTROL_START);
	ck_assert_int_eq(result->verdict, VERDICT_NONE);
	for (int life = 0; life < 2; life++) {
		watch();
		tap(3);
	}
	expect_result(VERDICT_LOST, CAUSE_WRONG, 0, 2);
	ck_assert_int_eq(result->best, BEST_NONE);
}
END_TEST

START_TEST(the_cause_of_a_mistake_stays_until_the_round_is_completed)
{
	act(CONTROL_STRICT);
	act(CONTROL_START);
	play_rounds(1);
	watch();
	tap(4);
	watch();
	ck_assert(mistake->cause == CAUSE_WRONG && mistake->starts_over && mistake->out == NO_PAD);
	tap(1);
	ck_assert_int_eq(mistake->cause, CAUSE_NONE);
}
END_TEST

START_TEST(each_other_ending_is_named_and_lasts_until_reset_or_a_choice_of_game)
{
	int64_t id;

	act(CONTROL_START);
	play_rounds(5);
	act(CONTROL_SOLVE);
	expect_result(VERDICT_WON, CAUSE_NONE, 5, 0);
	id = cabinet.status.game_id;
	act(CONTROL_RESET);
	ck_assert(result->verdict == VERDICT_NONE && cabinet.status.game_id != id);
	act(CONTROL_SOLVE);
	expect_result(VERDICT_SOLVED, CAUSE_NONE, 0, 0);
	ck_assert_int_eq(result->seconds, 0);
	act(CONTROL_RESET);
	act(CONTROL_START);
	send(EVENT_SERVICE, true);
	send(EVENT_SERVICE, false);
	expect_result(VERDICT_INTERRUPTED, CAUSE_SERVICE, 0, 0);
	act(CONTROL_GAME);
	ck_assert_int_eq(result->verdict, VERDICT_NONE);
}
END_TEST

START_TEST(the_key_has_the_answer_while_armed_and_what_was_pressed_after_a_wrong_try)
{
	set("classic", "show_key", true);
	set("classic", "first_round", 3);
	boot();
	expect_figure(1, "123");
	act(CONTROL_START);
	watch();
	tap_all("14");
	watch();
	expect_figure(2, "14");
	tap(1);
	expect_figure(2, "1");
}
END_TEST

START_TEST(a_game_master_can_skip_past_a_pad_whose_line_is_lost)
{
	offer("code");
	boot();
	send(EVENT_LOST_BUTTONS, BIT(0));
	act(CONTROL_SKIP);
	ck_assert_int_eq(cabinet.status.completed, 1);
}
END_TEST

RUN_TESTS(setup, a_game_master_can_skip_past_a_pad_whose_line_is_lost,
	  a_game_with_no_press_has_a_result_of_its_own,
	  a_best_that_ends_in_a_restart_is_not_the_next_games,
	  the_cause_of_a_mistake_stays_until_the_round_is_completed,
	  each_other_ending_is_named_and_lasts_until_reset_or_a_choice_of_game,
	  the_key_has_the_answer_while_armed_and_what_was_pressed_after_a_wrong_try)
