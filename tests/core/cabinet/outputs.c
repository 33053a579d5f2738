#include "tests/core/rig.h"

#define ON(output) (!!(cabinet.frame.lit & BIT(OUTPUT_##output)))

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "12");
	set("classic", "lives", 3);
	boot();
}

START_TEST(they_follow_a_game_and_a_mistake_shows_the_lives_left)
{
	ck_assert(!ON(PLAYING) && !ON(FAULT) && !ON(COIN_ACCEPT));
	act(CONTROL_START);
	ck_assert(ON(PLAYING) && !ON(TURN));
	watch();
	ck_assert(ON(TURN) && !ON(MISTAKE));
	tap(3);
	expect_digits("Er");
	wait_for(MS(500));
	expect_digits("L2");
	ck_assert(ON(MISTAKE) && !ON(TURN));
	wait_for(MS(500));
	ck_assert(!ON(MISTAKE));
	send(EVENT_FAULTS, BIT(FAULT_SOUND));
	send(EVENT_SLEEP, true);
	ck_assert(ON(FAULT) && !ON(PLAYING));
}
END_TEST

START_TEST(coins_are_refused_whenever_they_could_buy_no_game)
{
	const struct event bars[] = {
		{ EVENT_SLEEP, 1 },
		{ EVENT_SERVICE, 1 },
		{ EVENT_ENABLE, 0 },
		{ EVENT_FOUND_HELD, 2 },
		{ EVENT_LOST_OUTPUTS, 1 },
		{ EVENT_LOST_OUTPUTS, BIT(OUTPUT_WIN) },
		{ EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_COIN)) },
		{ EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_START)) },
		{ EVENT_ACTION, CONTROL_SOLVE },
	};

	for (int i = 0; i < LENGTH(bars); i++) {
		default_rules();
		rules.coins_per_game = 1;
		rules.wired |= BIT(CONTROL_COIN);
		rules.pad_starts = false;
		rules.win_hold = 0;
		boot();
		ck_assert(ON(COIN_ACCEPT));
		send(bars[i].type, bars[i].value);
		ck_assert_msg(!ON(COIN_ACCEPT), "bar %d", i);
	}
}
END_TEST

START_TEST(a_relay_guards_against_its_noise_and_a_lamp_does_not)
{
	rules.outputs_wired = BIT(OUTPUT_PLAYING) | BIT(OUTPUT_TURN);
	act(CONTROL_START);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_RELAY_NOISE);
	watch();
	ck_assert_int_eq(tap(1), ACCEPTED);
}
END_TEST

START_TEST(a_new_best_score_is_shown_once_after_the_ending)
{
	draw_at_random();
	for (int game = 0; game < 2; game++) {
		act(CONTROL_START);
		play_rounds(2);
		ck_assert_int_eq(heard(NOTICE_BEST), !game);
		wait_for_phase(PHASE_IDLE);
		wait_for(MS(300));
		expect_lit(game ? 0 : 0xf);
		ck_assert_int_eq(cabinet.frame.sound.cue, game ? CUE_NONE : CUE_BEST);
		wait_for(SECONDS(1));
		expect_dark_and_silent();
	}
}
END_TEST

START_TEST(a_pad_that_ten_games_asked_for_in_vain_is_warned_of_until_it_closes)
{
	for (int game = 0; game < 10; game++) {
		ck_assert(!heard(NOTICE_WARNING));
		act(CONTROL_START);
		play_rounds(1);
		watch();
		tap(1);
		wait_for(SECONDS(70));
		if (game == 4)
			boot();
	}
	ck_assert_uint_eq(cabinet.status.warnings[WARNING_DEAD_PAD], PAD(2));
	ck_assert(heard(NOTICE_WARNING));
	send(EVENT_SERVICE, true);
	act(CONTROL_START);
	act(CONTROL_START);
	wait_for(SECONDS(6));
	expect_digits("A1");
	wait_for(SECONDS(1));
	expect_digits("02");
	tap(2);
	ck_assert_uint_eq(cabinet.status.warnings[WARNING_DEAD_PAD], 0);
}
END_TEST

START_TEST(only_a_played_game_raises_a1_and_only_the_real_switch_clears_it)
{
	default_rules();
	fix_sequence("classic", "1");
	boot();
	for (int game = 0; game <= 2 * DEAD_PAD_GAMES; game++) {
		ck_assert_uint_eq(cabinet.status.warnings[WARNING_DEAD_PAD],
				  game == 2 * DEAD_PAD_GAMES);
		act(CONTROL_START);
		watch();
		if (game >= DEAD_PAD_GAMES)
			tap(2);
		act(CONTROL_RESET);
	}
	handle(&(struct event){ EVENT_PRESS, 0, now, .remote = true });
	release(1);
	ck_assert_uint_eq(cabinet.status.warnings[WARNING_DEAD_PAD], PAD(1));
	tap(1);
	ck_assert_uint_eq(cabinet.status.warnings[WARNING_DEAD_PAD], 0);
}
END_TEST

START_TEST(a_coin_command_in_service_mode_is_refused)
{
	boot();
	send(EVENT_SERVICE, true);
	ck_assert_int_eq(act(CONTROL_COIN), IGNORED_IN_SERVICE);
}
END_TEST

RUN_TESTS(setup, they_follow_a_game_and_a_mistake_shows_the_lives_left,
	  coins_are_refused_whenever_they_could_buy_no_game,
	  a_relay_guards_against_its_noise_and_a_lamp_does_not,
	  a_new_best_score_is_shown_once_after_the_ending,
	  a_pad_that_ten_games_asked_for_in_vain_is_warned_of_until_it_closes,
	  only_a_played_game_raises_a1_and_only_the_real_switch_clears_it,
	  a_coin_command_in_service_mode_is_refused)
