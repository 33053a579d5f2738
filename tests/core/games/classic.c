#include <string.h>

#include "tests/core/rig.h"

static void start_with(const char *sequence)
{
	fix_sequence("classic", sequence);
	boot();
	act(CONTROL_START);
}

static bool same_steps(const struct showing *a, const struct showing *b, int count)
{
	return memcmp(a->pad, b->pad, (size_t)count * sizeof(int)) == 0;
}

static void tap_wrong(const struct showing *showing)
{
	tap(showing->pad[0] % 4 + 1);
}

START_TEST(start_shows_01_and_plays_one_step_after_800_ms)
{
	start_with("31");
	expect_phase("playback");
	expect_digits("01");
	ck_assert(heard(NOTICE_STARTED) && heard(NOTICE_ROUND));
	wait_for(MS(799));
	expect_dark_and_silent();
	wait_for(MS(1));
	expect_lit(PAD(3));
	expect_pitch(252);
	wait_for(MS(599));
	expect_phase("playback");
	wait_for(MS(1));
	expect_dark_and_silent();
	expect_phase("response");
}
END_TEST

START_TEST(twenty_rounds_win_and_the_tempo_rises_at_5_9_and_13)
{
	static const int note_ms[] = { 600, 480, 380, 280, 280 };
	struct showing before = { 0 };

	boot();
	act(CONTROL_START);
	for (int round = 1; round <= 20; round++) {
		struct showing shown = watch();

		ck_assert_int_eq(shown.count, round);
		ck_assert(same_steps(&shown, &before, round - 1));
		ck_assert_int_eq(10 * (cabinet.frame.digits[0] - '0') + cabinet.frame.digits[1] -
					 '0',
				 round);
		for (int i = 0; i < round; i++) {
			ck_assert_int_eq(shown.off[i] - shown.on[i], MS(note_ms[(round - 1) / 4]));
			ck_assert(i == 0 || shown.on[i] - shown.off[i - 1] == MS(100));
		}
		repeat(&shown);
		before = shown;
	}
	expect_phase("won");
	expect_game(completed, 20);
	ck_assert(heard(NOTICE_WON));
	wait_for(MS(3099));
	ck_assert(lit_pads() && cabinet.frame.sound.pitch && !buzzing());
	wait_for(MS(1));
	expect_phase("idle");
	expect_digits("20");
}
END_TEST

START_TEST(the_pause_runs_from_the_end_of_the_last_note)
{
	start_with("12");
	watch();
	press(1);
	expect_phase("between");
	wait_for(MS(700));
	release(1);
	wait_for(MS(799));
	expect_phase("between");
	expect_digits("01");
	wait_for(MS(1));
	expect_lit(PAD(1));
	expect_digits("02");
}
END_TEST

START_TEST(a_mistake_buzzes_shows_the_right_pad_and_repeats_the_series)
{
	start_with("124");
	play_rounds(1);
	watch();
	tap(1);
	press(3);
	expect_phase("mistake");
	ck_assert(heard(NOTICE_MISTAKE));
	wait_for(MS(999));
	expect_digits("Er");
	expect_lit(PAD(2));
	ck_assert(buzzing());
	wait_for(MS(1));
	expect_dark_and_silent();

	usec_t buzz_end = now;
	struct showing again = watch();

	ck_assert_int_eq(again.on[0], buzz_end + MS(800));
	ck_assert(again.count == 2 && again.pad[0] == 1 && again.pad[1] == 2);
	expect_game(completed, 1);
}
END_TEST

START_TEST(a_strict_mistake_starts_a_new_sequence)
{
	struct showing first, second;

	set("classic", "strict", true);
	boot();
	act(CONTROL_START);
	play_rounds(9);
	first = watch();
	tap_wrong(&first);
	wait_for_phase(PHASE_PLAYBACK);
	expect_digits("01");
	expect_game(completed, 0);
	play_rounds(9);
	second = watch();
	ck_assert(!same_steps(&first, &second, 10));
}
END_TEST

START_TEST(strict_shows_at_once_and_applies_to_the_next_mistake)
{
	start_with("123");
	play_rounds(1);
	watch();
	tap(4);
	push(CONTROL_STRICT);
	ck_assert(cabinet.frame.lit & BIT(OUTPUT_STRICT));
	ck_assert_int_eq(watch().count, 2);
	tap(4);
	push(CONTROL_STRICT);
	ck_assert(!(cabinet.frame.lit & BIT(OUTPUT_STRICT)));
	ck_assert_int_eq(watch().count, 1);
}
END_TEST

START_TEST(a_restart_in_mid_playback_leaves_no_stray_flash)
{
	struct deadline old;

	start_with("1234");
	play_rounds(2);
	wait_for_phase(PHASE_PLAYBACK);
	wait_for(MS(800));
	expect_lit(PAD(2));
	old = cabinet_deadline(&cabinet);
	push(CONTROL_START);
	expect_digits("01");
	wait_for(MS(799));
	handle(&(struct event){ EVENT_TIMER, .time = now, .deadline = old });
	expect_dark_and_silent();
	ck_assert_int_eq(watch().count, 1);
}
END_TEST

START_TEST(the_last_life_loses_and_shows_the_score)
{
	set("classic", "lives", 2);
	start_with("1234");
	play_rounds(2);
	watch();
	tap(4);
	expect_game(lives, 1);
	watch();
	press(4);
	expect_phase("lost");
	ck_assert(heard(NOTICE_LOST) && buzzing());
	wait_for(MS(2999));
	expect_digits("02");
	expect_lit(PAD(1));
	wait_for(MS(1));
	expect_phase("idle");
}
END_TEST

START_TEST(strict_does_not_give_lives_back)
{
	set("classic", "lives", 2);
	set("classic", "strict", true);
	start_with("12");
	watch();
	tap(4);
	watch();
	tap(4);
	expect_phase("lost");
}
END_TEST

START_TEST(the_timeout_runs_from_the_opening_and_from_each_press)
{
	set("classic", "timeout", SECONDS(3));
	set("classic", "first_round", 2);
	start_with("123");
	ck_assert_int_eq(watch().count, 2);
	wait_for(MS(2999));
	press(1);
	wait_for(MS(2999));
	expect_phase("response");
	wait_for(MS(1));
	expect_phase("mistake");
	expect_lit(PAD(2));
}
END_TEST

START_TEST(late_timers_do_not_make_a_playback_drift)
{
	usec_t begun;

	set("classic", "first_round", 4);
	start_with("1234");
	begun = now;
	while (cabinet.game.phase == PHASE_PLAYBACK) {
		struct deadline deadline = cabinet_deadline(&cabinet);

		now = deadline.at;
		handle(&(struct event){ EVENT_TIMER, .time = now + MS(30), .deadline = deadline });
	}
	ck_assert_int_eq(now - begun, MS(800 + 4 * 600 + 3 * 100));
}
END_TEST

START_TEST(a_seed_repeats_its_games_and_another_does_not)
{
	struct showing shown[3];

	set("classic", "first_round", 20);
	for (int i = 0; i < 3; i++) {
		power_on(i < 2 ? 7 : 8);
		act(CONTROL_START);
		shown[i] = watch();
	}
	ck_assert(same_steps(&shown[0], &shown[1], 20));
	ck_assert(!same_steps(&shown[0], &shown[2], 20));
}
END_TEST

START_TEST(by_default_an_answer_that_begins_during_the_last_note_is_no_mistake)
{
	default_rules();
	fix_sequence("classic", "123");
	set("classic", "first_round", 2);
	boot();
	act(CONTROL_START);
	while (lit_pads() != PAD(2))
		wait_for(MS(10));
	tap_all("12");
	expect_phase("between");
	ck_assert(!heard(NOTICE_MISTAKE));
}
END_TEST

RUN_TESTS(default_rules, start_shows_01_and_plays_one_step_after_800_ms,
	  twenty_rounds_win_and_the_tempo_rises_at_5_9_and_13,
	  the_pause_runs_from_the_end_of_the_last_note,
	  a_mistake_buzzes_shows_the_right_pad_and_repeats_the_series,
	  a_strict_mistake_starts_a_new_sequence,
	  strict_shows_at_once_and_applies_to_the_next_mistake,
	  a_restart_in_mid_playback_leaves_no_stray_flash, the_last_life_loses_and_shows_the_score,
	  strict_does_not_give_lives_back, the_timeout_runs_from_the_opening_and_from_each_press,
	  late_timers_do_not_make_a_playback_drift, a_seed_repeats_its_games_and_another_does_not,
	  by_default_an_answer_that_begins_during_the_last_note_is_no_mistake)
