/* Paid play, and the records. */
#include "tests/core/rig.h"

#define expect_credits(wanted) ck_assert_int_eq(cabinet.status.credits, wanted)
#define expect_score(field, wanted)                                                                \
	ck_assert_int_eq(cabinet.records.counts.game[cabinet.game.id].field, wanted)

static void two_coins_a_game(void)
{
	default_rules();
	rules.coins_per_game = 2;
	set("classic", "lives", 2);
	fix_sequence("classic", "123");
	boot();
}

static void pay_and_start(void)
{
	while (cabinet.status.credits < 2)
		push(CONTROL_COIN);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	expect_credits(0);
}

START_TEST(start_without_the_price_flashes_it)
{
	push(CONTROL_COIN);
	ck_assert(heard(NOTICE_COIN));
	expect_digits("01");
	ck_assert(!(cabinet.frame.lit & BIT(OUTPUT_START)));
	ck_assert_int_eq(tap(1), IGNORED_NO_CREDIT);
	expect_digits("02");
	wait_for(MS(400));
	push(CONTROL_START);
	expect_digits("  ");
	wait_for(SECONDS(2));
	expect_digits("01");
	act(CONTROL_COIN);
	ck_assert(cabinet.frame.lit & BIT(OUTPUT_START));
	ck_assert(cabinet.records.counts.meters.coins == 1 &&
		  cabinet.records.counts.meters.socket_coins == 1);
}
END_TEST

START_TEST(a_paid_game_cannot_be_restarted_and_strict_does_not_prolong_it)
{
	pay_and_start();
	push(CONTROL_COIN);
	push(CONTROL_COIN);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_PAID);
	act(CONTROL_STRICT);
	for (int life = 0; life < 2; life++) {
		wait_for_phase(PHASE_RESPONSE);
		tap(4);
	}
	expect_phase("lost");
	expect_credits(2);
	ck_assert_int_eq(cabinet.records.credits, 2);
}
END_TEST

START_TEST(each_round_of_a_paid_grid_game_is_included)
{
	offer("grid");
	rules.coins_per_game = 2;
	boot();
	pay_and_start();
	ck_assert_int_eq(act(CONTROL_START), IGNORED_PAID);
	play_rounds(1);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	expect_credits(0);
}
END_TEST

START_TEST(faults_operators_and_power_cuts_refund)
{
	static const struct event causes[] = {
		{ EVENT_INTERRUPT },	 { EVENT_SLEEP, true },
		{ EVENT_SERVICE, true }, { EVENT_LOST_OUTPUTS, BIT(OUTPUT_WIN) },
		{ EVENT_FOUND_HELD, 0 },
	};

	for (int i = 0; i < LENGTH(causes); i++) {
		pay_and_start();
		send(causes[i].type, causes[i].value);
		expect_game(interrupted, true);
		expect_credits(2);
		boot();
	}
	pay_and_start();
	boot();
	expect_credits(2);
}
END_TEST

START_TEST(walking_away_and_reset_do_not)
{
	pay_and_start();
	wait_for_phase(PHASE_IDLE);
	expect_credits(0);
	pay_and_start();
	act(CONTROL_RESET);
	expect_credits(0);
}
END_TEST

START_TEST(a_coin_in_free_play_is_counted_and_buys_nothing_later)
{
	rules.coins_per_game = 0;
	push(CONTROL_COIN);
	ck_assert_int_eq(cabinet.records.counts.meters.coins, 1);
	expect_credits(0);
}
END_TEST

START_TEST(every_game_is_entered_however_it_ends_and_solve_is_no_win)
{
	pay_and_start();
	play_rounds(3);
	wait_for_phase(PHASE_IDLE);
	pay_and_start();
	play_rounds(1);
	act(CONTROL_SOLVE);
	wait_for_phase(PHASE_IDLE);
	act(CONTROL_SOLVE);
	expect_score(plays, 2);
	expect_score(wins, 1);
	ck_assert_int_eq(best_of("classic"), 3);
	expect_score(points, 4);
	act(CONTROL_COIN);
	send(EVENT_CLEAR_STATS, 0);
	ck_assert(!best_of("classic") && cabinet.records.cleared.meters.coins == 4);
	expect_credits(1);
}
END_TEST

START_TEST(no_paid_game_starts_while_a_part_that_it_needs_is_lost)
{
	push(CONTROL_COIN);
	push(CONTROL_COIN);
	send(EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_NOTCH)));
	ck_assert_int_eq(act(CONTROL_START), IGNORED_OUT_OF_ORDER);
	send(EVENT_LOST_BUTTONS, 0);
	FOR_EACH_BIT(output, PAD(2) | BIT(OUTPUT_WIN) | BIT(OUTPUT_MOTOR)) {
		send(EVENT_LOST_OUTPUTS, BIT(output));
		ck_assert_int_eq(act(CONTROL_START), IGNORED_OUT_OF_ORDER);
	}
	send(EVENT_LOST_OUTPUTS, PADS);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_OUT_OF_ORDER);
	send(EVENT_LOST_OUTPUTS, CONTROL_LAMPS);
	send(EVENT_LOST_BUTTONS, PAD(4));
	ck_assert_str_eq(cabinet.status.prompt, "out_of_order");
	send(EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_COIN)));
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
}
END_TEST

START_TEST(holding_a_pad_earns_no_refund_once_a_press_has_counted)
{
	pay_and_start();
	wait_for_phase(PHASE_RESPONSE);
	tap(4);
	wait_for_phase(PHASE_PLAYBACK);
	press(3);
	wait_for(SECONDS(10));
	expect_game(interrupted, true);
	expect_credits(0);
	ck_assert_int_eq(cabinet.records.credits, 0);
}
END_TEST

START_TEST(no_stand_in_ends_a_paid_game)
{
	offer("practice");
	rules.coins_per_game = 2;
	boot();
	pay_and_start();
	wait_for(MS(200));
	ck_assert_int_eq(push(CONTROL_START), IGNORED_PAID);
	tap(watch().pad[0] % 4 + 1);
	expect_phase("lost");
	push(CONTROL_START);
	expect_phase("idle");
}
END_TEST

START_TEST(a_strict_game_is_one_play_and_scores_its_best_run)
{
	fix_sequence("classic", "12312");
	set("classic", "lives", 3);
	boot();
	push(CONTROL_STRICT);
	pay_and_start();
	play_rounds(3);
	for (int life = 0; life < 3; life++) {
		ck_assert_int_eq(watch().count, life ? 1 : 4);
		tap(4);
	}
	expect_digits("03");
	expect_score(plays, 1);
	expect_score(points, 3);
	ck_assert(!cabinet.status.strict);
}
END_TEST

START_TEST(a_game_in_which_no_pad_was_pressed_is_no_play)
{
	rules.coins_per_game = 0;
	push(CONTROL_STRICT);
	for (int i = 0; i < 10; i++, wait_for(MS(200)))
		push(CONTROL_START);
	wait_for_phase(PHASE_IDLE);
	expect_score(plays, 0);
}
END_TEST

START_TEST(without_pad_starts_only_start_spends_a_credit)
{
	rules.pad_starts = false;
	push(CONTROL_COIN);
	push(CONTROL_COIN);
	ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
	send(EVENT_LOST_BUTTONS, BIT(BUTTON(CONTROL_START)));
	ck_assert_int_eq(tap(1), IGNORED_IN_PHASE);
	expect_credits(2);
}
END_TEST

START_TEST(in_attract_the_credits_and_the_best_score_take_turns)
{
	pay_and_start();
	play_rounds(3);
	while (cabinet.status.mode != MODE_ATTRACT)
		wait_for(MS(100));
	expect_marquee("Cr00HI03td03Cr");
}
END_TEST

START_TEST(the_coin_meter_gets_a_slow_pulse_for_each_real_coin_pulse)
{
	int pulses = 0, active = 0;

	act(CONTROL_COIN);
	for (int step = 0, was = false; step < 100; step++, wait_for(MS(10))) {
		bool is;

		if (step < 15 && step % 3 == 0)
			push(CONTROL_COIN);
		is = cabinet.frame.lit & BIT(OUTPUT_COIN_METER);
		ck_assert_int_eq(cabinet_at_rest(&cabinet), step >= 54);
		pulses += is && !was;
		active += is;
		was = is;
	}
	ck_assert(pulses == 5 && active == 30);
}
END_TEST

RUN_TESTS(two_coins_a_game, start_without_the_price_flashes_it,
	  a_paid_game_cannot_be_restarted_and_strict_does_not_prolong_it,
	  each_round_of_a_paid_grid_game_is_included, faults_operators_and_power_cuts_refund,
	  walking_away_and_reset_do_not, a_coin_in_free_play_is_counted_and_buys_nothing_later,
	  every_game_is_entered_however_it_ends_and_solve_is_no_win,
	  no_paid_game_starts_while_a_part_that_it_needs_is_lost,
	  holding_a_pad_earns_no_refund_once_a_press_has_counted, no_stand_in_ends_a_paid_game,
	  a_strict_game_is_one_play_and_scores_its_best_run,
	  a_game_in_which_no_pad_was_pressed_is_no_play,
	  without_pad_starts_only_start_spends_a_credit,
	  in_attract_the_credits_and_the_best_score_take_turns,
	  the_coin_meter_gets_a_slow_pulse_for_each_real_coin_pulse)
