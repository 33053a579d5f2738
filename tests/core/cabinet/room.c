/* What a game master needs: skip, resume, a Hint that starts, a latch with a pulse, and lights. */
#include "tests/core/rig.h"

#define ALL FIRST_BITS(4)

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "1234");
	set("classic", "resume", true);
	set("classic", "reveal", false);
	rules.latch = true;
	boot();
}

START_TEST(skip_completes_the_round_and_the_last_one_is_a_solve)
{
	ck_assert_int_eq(act(CONTROL_SKIP), IGNORED_IN_PHASE);
	act(CONTROL_START);
	play_rounds(1);
	for (int round = 2; round <= 4; round++) {
		ck_assert_int_eq(act(CONTROL_SKIP), IGNORED_IN_PHASE);
		ck_assert_int_eq(watch().count, round);
		ck_assert_int_eq(act(CONTROL_SKIP), ACCEPTED);
	}
	ck_assert(cabinet.status.solved && cabinet.status.latched &&
		  cabinet.status.last_score == 3);
	ck_assert(!best_of("classic") && !cabinet.records.counts.game[0].wins);
	ck_assert(cabinet.records.counts.meters.solves == 1 && cabinet.records.day[0].solves == 1);
}
END_TEST

START_TEST(a_player_who_wins_after_a_skip_sets_no_best_score)
{
	act(CONTROL_START);
	act(CONTROL_SKIP);
	play_rounds(3);
	ck_assert(cabinet.records.counts.game[0].wins == 1 && !best_of("classic"));
}
END_TEST

START_TEST(a_game_resumes_after_an_interruption_or_a_power_cut_until_reset)
{
	act(CONTROL_START);
	play_rounds(2);
	boot();
	ck_assert_int_eq(cabinet.status.resume_round, 3);
	tap(1);
	ck_assert(cabinet.status.round == 3 && cabinet.status.completed == 2);
	play_rounds(1);
	send(EVENT_INTERRUPT, 0);
	act(CONTROL_START);
	ck_assert_int_eq(watch().count, 4);
	act(CONTROL_RESET);
	act(CONTROL_START);
	ck_assert_int_eq(cabinet.status.round, 1);
}
END_TEST

START_TEST(a_paid_game_never_resumes_and_no_hint_starts_one)
{
	act(CONTROL_START);
	play_rounds(2);
	rules.coins_per_game = 1;
	boot();
	act(CONTROL_COIN);
	ck_assert_int_eq(act(CONTROL_HINT), IGNORED_IN_PHASE);
	act(CONTROL_START);
	ck_assert_int_eq(cabinet.status.round, 1);
}
END_TEST

START_TEST(hint_starts_a_game_that_is_armed_but_never_wipes_out_a_win)
{
	send(EVENT_ENABLE, false);
	ck_assert_int_eq(act(CONTROL_HINT), IGNORED_DISABLED);
	send(EVENT_ENABLE, true);
	ck_assert_int_eq(act(CONTROL_HINT), ACCEPTED);
	watch();
	act(CONTROL_HINT);
	ck_assert_int_eq(cabinet.records.day[0].hints, 1);
	rules.latch = false;
	act(CONTROL_SOLVE);
	wait_for(SECONDS(9));
	ck_assert_int_eq(act(CONTROL_HINT), IGNORED_IN_PHASE);
}
END_TEST

START_TEST(a_latch_outlasts_its_pulse_which_a_restart_does_not_repeat)
{
	act(CONTROL_SOLVE);
	expect_output(OUTPUT_WIN, true);
	wait_for(SECONDS(5));
	expect_output(OUTPUT_WIN, false);
	ck_assert(!cabinet_at_rest(&cabinet));
	power_on(1);
	expect_output(OUTPUT_WIN, false);
	ck_assert(cabinet.status.latched && cabinet.status.won);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_LATCHED);
	act(CONTROL_RESET);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
}
END_TEST

START_TEST(it_wakes_visibly_every_sound_has_a_light_and_a_latched_win_stays_lit)
{
	send(EVENT_ENABLE, false);
	send(EVENT_ENABLE, true);
	ck_assert(lit_pads() == ALL && cabinet.frame.sound.pitch);
	wait_for(SECONDS(1));
	expect_dark_and_silent();
	act(CONTROL_START);
	watch();
	tap(2);
	ck_assert(lit_pads() == ALL && buzzing());
	play_rounds(4);
	for (int second = 0; second < 60; second++) {
		wait_for(second ? SECONDS(1) : SECONDS(5));
		expect_lit(ALL);
	}
}
END_TEST

START_TEST(nothing_resumes_after_a_win_or_a_loss)
{
	rules.latch = false;
	set("classic", "lives", 1);
	for (int won = 0; won < 2; won++) {
		boot();
		act(CONTROL_START);
		play_rounds(won ? 4 : 2);
		if (!won) {
			watch();
			tap(4);
		}
		expect_phase(won ? "won" : "lost");
		ck_assert_int_eq(cabinet.status.resume_round, 0);
	}
}
END_TEST

START_TEST(a_restart_another_game_and_a_shorter_game_all_begin_at_round_1)
{
	set("code", "resume", true);
	rules.games = (struct numbers){ 2, { 0, (uint8_t)id_of("code") } };
	for (int way = 0; way < 3; way++) {
		act(CONTROL_RESET);
		send(EVENT_SELECT, 0);
		act(CONTROL_START);
		play_rounds(1);
		if (way)
			send(EVENT_INTERRUPT, 0);
		if (way == 1)
			send(EVENT_SELECT, id_of("code"));
		if (way == 2) {
			fix_sequence("classic", "1");
			send(EVENT_RULES, 0);
		}
		ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
		ck_assert_int_eq(cabinet.status.round, 1);
	}
}
END_TEST

START_TEST(a_reset_while_the_records_load_ends_the_resume)
{
	cabinet_init(&cabinet, &book, 1, 1, now);
	act(CONTROL_RESET);
	load(&(struct records){ .overrides.resume_round = 3 });
	ck_assert_int_eq(cabinet.status.resume_round, 0);
}
END_TEST

START_TEST(records_that_load_late_keep_whichever_round_is_further_on)
{
	for (int stored = 1; stored <= 3; stored++) {
		cabinet_init(&cabinet, &book, 1, 1, now);
		send(EVENT_RECORDS, RECORDS_UNREADABLE);
		act(CONTROL_START);
		play_rounds(1);
		if (stored == 1)
			send(EVENT_INTERRUPT, 0);
		load(&(struct records){ .overrides.resume_round = stored });
		ck_assert_int_eq(game_in_progress(&cabinet.game), stored == 2);
		ck_assert_int_eq(cabinet.records.overrides.resume_round, MAX(stored, 2));
	}
}
END_TEST

RUN_TESTS(setup, skip_completes_the_round_and_the_last_one_is_a_solve,
	  a_player_who_wins_after_a_skip_sets_no_best_score,
	  a_game_resumes_after_an_interruption_or_a_power_cut_until_reset,
	  a_paid_game_never_resumes_and_no_hint_starts_one,
	  hint_starts_a_game_that_is_armed_but_never_wipes_out_a_win,
	  a_latch_outlasts_its_pulse_which_a_restart_does_not_repeat,
	  it_wakes_visibly_every_sound_has_a_light_and_a_latched_win_stays_lit,
	  nothing_resumes_after_a_win_or_a_loss,
	  a_restart_another_game_and_a_shorter_game_all_begin_at_round_1,
	  a_reset_while_the_records_load_ends_the_resume,
	  records_that_load_late_keep_whichever_round_is_further_on)
