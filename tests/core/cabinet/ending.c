/* What a finished game leaves behind. */
#include "tests/core/rig.h"

#define NOON (20000 * MINUTES_A_DAY + 720)
#define SCORES cabinet.records.counts.game[0].scores

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "12312312");
	set("classic", "lives", 1);
	boot();
}

/* Plays that many rounds, and then goes wrong. */
static void score(int rounds)
{
	wait_for(SECONDS(2));
	act(CONTROL_COIN);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	play_rounds(rounds);
	tap(watch().pad[0] == 4 ? 3 : 4);
}

START_TEST(the_score_stays_until_the_light_show_and_is_forgotten_at_a_reset)
{
	ck_assert_int_eq(cabinet.status.last_score, -1);
	score(2);
	wait_for(SECONDS(32));
	expect_digits("02");
	wait_for(SECONDS(1));
	expect_mode("attract");
	expect_marquee("HI02td02HI");
	ck_assert_int_eq(cabinet.status.last_score, 2);
	act(CONTROL_RESET);
	expect_digits("--");
	ck_assert_int_eq(cabinet.status.last_score, -1);
}
END_TEST

START_TEST(a_player_who_walks_away_leaves_a_score_and_then_the_light_show)
{
	act(CONTROL_START);
	play_rounds(3);
	wait_for_phase(PHASE_IDLE);
	expect_marquee("03030303030303030303HI");
	expect_mode("attract");
	ck_assert_int_eq(SCORES[3], 0);
}
END_TEST

START_TEST(a_game_that_nobody_touched_shows_no_score)
{
	act(CONTROL_START);
	wait_for(SECONDS(62));
	expect_phase("idle");
	expect_digits("--");
}
END_TEST

START_TEST(an_interruption_clears_the_result_of_practice)
{
	offer("practice");
	boot();
	act(CONTROL_START);
	play_rounds(1);
	send(EVENT_INTERRUPT, 0);
	expect_digits("--");
	ck_assert_int_eq(cabinet.status.last_score, -1);
}
END_TEST

START_TEST(start_works_from_one_second_into_the_ending)
{
	for (int id = 0; id < catalog_count; id++) {
		offer(catalog_game(id)->name);
		boot();
		act(CONTROL_SOLVE);
		wait_for(MS(999));
		ck_assert_int_eq(act(CONTROL_START), IGNORED_IN_PHASE);
		wait_for(MS(1));
		ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
		ck_assert_int_eq(act(CONTROL_START) == ACCEPTED, id != id_of("practice"));
		ck_assert_int_eq(heard(NOTICE_STARTED), id != id_of("practice"));
	}
}
END_TEST

START_TEST(the_fanfare_shows_the_score_which_takes_turns_with_the_credits)
{
	rules.coins_per_game = 1;
	draw_at_random();
	send(EVENT_CREDITS, 5);
	score(2);
	wait_for_phase(PHASE_IDLE);
	ck_assert_int_eq(cabinet.frame.sound.cue, CUE_BEST);
	expect_marquee("0202Cr050202");
}
END_TEST

START_TEST(a_fault_takes_turns_with_the_credits)
{
	rules.coins_per_game = 1;
	send(EVENT_TICKETS, 12);
	send(EVENT_FAULTS, BIT(FAULT_TICKETS));
	expect_marquee("E7--to12E7");
	push(CONTROL_COIN);
	expect_marquee("01E7--to12Cr01E7");
}
END_TEST

START_TEST(the_best_of_the_day_earns_a_flourish_and_lasts_over_a_power_cut_until_midnight)
{
	draw_at_random();
	set_best("classic", 7);
	send(EVENT_CLOCK, NOON);
	for (int round = 0; round < 2; round++) {
		score(3);
		wait_for_phase(PHASE_IDLE);
		wait_for(MS(300));
		ck_assert_int_eq(heard(NOTICE_BEST_TODAY), !round);
		ck_assert_int_eq(cabinet.frame.sound.pitch && lit_pads(), !round);
		wait_for(MS(200));
		expect_dark_and_silent();
	}
	boot();
	send(EVENT_CLOCK, NOON + 5);
	ck_assert(cabinet.status.best_today == 3 && cabinet.status.best == 7);
	send(EVENT_CLOCK, NOON + 720);
	ck_assert_int_eq(cabinet.status.best_today, 0);
}
END_TEST

START_TEST(with_no_clock_a_day_is_one_power_on)
{
	struct records stored;

	send(EVENT_CLOCK_NOT_SET, NOON);
	score(1);
	send(EVENT_CLOCK_NOT_SET, NOON + 720);
	ck_assert_int_eq(cabinet.status.best_today, 1);
	stored = cabinet.records;
	cabinet_init(&cabinet, &book, 1, 500, now);
	send(EVENT_CLOCK_NOT_SET, NOON);
	load(&stored);
	ck_assert_int_eq(cabinet.status.best_today, 0);
}
END_TEST

START_TEST(a_score_is_compared_with_twenty_earlier_games_or_more)
{
	SCORES[0] = 5;
	SCORES[1] = 8;
	SCORES[2] = 6;
	score(2);
	ck_assert_int_eq(cabinet.status.last_beat, -1);
	score(2);
	ck_assert(cabinet.status.last_beat == 65 && SCORES[2] == 8);
	send(EVENT_CLEAR_STATS, 0);
	score(2);
	ck_assert_int_eq(cabinet.status.last_beat, -1);
}
END_TEST

START_TEST(a_days_best_is_its_highest_score_and_the_best_can_be_reached)
{
	act(CONTROL_START);
	watch();
	act(CONTROL_HINT);
	play_rounds(8);
	ck_assert(cabinet.records.day[0].detail[0].best == 8 && !cabinet.status.best);
	set_best("classic", 8);
	set("classic", "steps", 5);
	boot();
	wait_for(SECONDS(30));
	expect_digits("05");
}
END_TEST

START_TEST(the_tickets_shown_are_those_of_the_last_game_only)
{
	rules.coins_per_game = rules.tickets.per_round = 1;
	score(2);
	wait_for_phase(PHASE_IDLE);
	expect_marquee("0202tE02");
	act(CONTROL_COIN);
	act(CONTROL_START);
	play_rounds(1);
	send(EVENT_INTERRUPT, 0);
	ck_assert(cabinet.status.last_score == 1 && !cabinet.status.last_tickets);
	score(1);
	act(CONTROL_RESET);
	ck_assert_int_eq(cabinet.status.last_tickets, 0);
}
END_TEST

START_TEST(a_game_that_follows_ends_the_score_and_the_fanfare_even_if_nobody_touches_it)
{
	score(2);
	wait_for(SECONDS(2));
	act(CONTROL_START);
	send(EVENT_INTERRUPT, 0);
	for (int step = 0; step < 30; step++, wait_for(MS(100))) {
		expect_digits("--");
		expect_dark_and_silent();
	}
}
END_TEST

START_TEST(a_reset_during_the_ending_cancels_the_fanfare)
{
	score(2);
	act(CONTROL_RESET);
	for (int step = 0; step < 50; step++, wait_for(MS(100)))
		ck_assert_int_ne(cabinet.frame.sound.cue, CUE_BEST);
}
END_TEST

RUN_TESTS(setup, the_score_stays_until_the_light_show_and_is_forgotten_at_a_reset,
	  a_player_who_walks_away_leaves_a_score_and_then_the_light_show,
	  a_game_that_nobody_touched_shows_no_score, an_interruption_clears_the_result_of_practice,
	  start_works_from_one_second_into_the_ending,
	  the_fanfare_shows_the_score_which_takes_turns_with_the_credits,
	  a_fault_takes_turns_with_the_credits,
	  the_best_of_the_day_earns_a_flourish_and_lasts_over_a_power_cut_until_midnight,
	  with_no_clock_a_day_is_one_power_on,
	  a_score_is_compared_with_twenty_earlier_games_or_more,
	  a_days_best_is_its_highest_score_and_the_best_can_be_reached,
	  the_tickets_shown_are_those_of_the_last_game_only,
	  a_game_that_follows_ends_the_score_and_the_fanfare_even_if_nobody_touches_it,
	  a_reset_during_the_ending_cancels_the_fanfare)
