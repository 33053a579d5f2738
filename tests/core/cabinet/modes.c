/* Attract, sleep, service, and what the digits show in idle. */
#include "tests/core/rig.h"

#define SERVICE_SWITCH BUTTON(CONTROL_SERVICE)

START_TEST(attract_is_a_silent_show_that_any_pad_ends_by_starting_a_game)
{
	uint32_t seen = 0;

	for (rules.pads = 2; rules.pads <= MAX_PADS; rules.pads += 7, seen = 0) {
		boot();
		wait_for(SECONDS(20));
		push(CONTROL_STRICT);
		wait_for(SECONDS(30) - 1);
		expect_mode("play");
		for (int i = 0; i < 40; i++, seen |= lit_pads()) {
			wait_for(MS(100));
			expect_pitch(0);
		}
		ck_assert_uint_eq(seen, FIRST_BITS(rules.pads));
		act(CONTROL_COIN);
		expect_mode("attract");
		tap(1);
		expect_mode("play");
		expect_phase("playback");
	}
}
END_TEST

START_TEST(idle_digits_show_a_fault_before_credits_before_the_best_score)
{
	set_best("classic", 7);
	boot();
	wait_for(SECONDS(30));
	expect_marquee("0707----07");
	rules.coins_per_game = 1;
	act(CONTROL_COIN);
	expect_marquee("01Cr01HI07Cr");
	send(EVENT_CONFIG_READ, 1212);
	send(EVENT_FAULTS, BIT(FAULT_CONFIG) | BIT(FAULT_SOUND));
	expect_marquee("E112  12--E3--Cr01E1");
	send(EVENT_FAULTS, 0);
	expect_marquee("Cr01");
}
END_TEST

START_TEST(asleep_it_is_dark_and_deaf_except_to_coins_solve_and_reset)
{
	boot();
	act(CONTROL_STRICT);
	act(CONTROL_START);
	send(EVENT_SLEEP, true);
	expect_game(interrupted, true);
	ck_assert_int_eq(tap(1), IGNORED_ASLEEP);
	ck_assert_int_eq(push(CONTROL_START), IGNORED_ASLEEP);
	ck_assert_int_eq(act(CONTROL_START), IGNORED_ASLEEP);
	push(CONTROL_COIN);
	ck_assert_int_eq(cabinet.records.counts.meters.coins, 1);
	push(CONTROL_SOLVE);
	expect_phase("won");
	ck_assert_uint_eq(cabinet.frame.lit, BIT(OUTPUT_WIN) | BIT(OUTPUT_COIN_METER));
	expect_pitch(0);
	expect_digits("  ");
	push(CONTROL_RESET);
	expect_phase("idle");
	wait_for(SECONDS(100));
	expect_mode("asleep");
	ck_assert_int_eq(cabinet_deadline(&cabinet).at, NEVER);
	send(EVENT_SLEEP, false);
	expect_mode("play");
}
END_TEST

START_TEST(the_service_switch_rules_from_boot_and_over_sleep)
{
	power_on(1);
	send(EVENT_FOUND_HELD, SERVICE_SWITCH);
	wait_for(SECONDS(100));
	ck_assert_uint_eq(cabinet.status.stuck, 0);
	ck_assert_int_eq(send(EVENT_SERVICE, false), IGNORED_SWITCH_CLOSED);
	send(EVENT_SLEEP, true);
	expect_mode("service");
	send(EVENT_RELEASE, SERVICE_SWITCH);
	expect_mode("asleep");
	send(EVENT_PRESS, SERVICE_SWITCH);
	expect_mode("service");
}
END_TEST

START_TEST(in_service_each_switch_shows_itself_and_does_nothing_else)
{
	uint32_t seen = 0;

	boot();
	send(EVENT_SERVICE, true);
	for (int i = 0; i < 5; i++, wait_for(MS(500)))
		seen |= cabinet.frame.lit | (cabinet.frame.all_segments ? BIT(31) : 0);
	ck_assert_uint_eq(seen, FIRST_BITS(4) | CONTROL_LAMPS | BIT(31));
	press(3);
	expect_lit(PAD(3));
	expect_digits("03");
	push(CONTROL_COIN);
	expect_digits("Co");
	act(CONTROL_COIN);
	ck_assert(!cabinet.records.counts.meters.coins &&
		  !cabinet.records.counts.meters.socket_coins);
	push(CONTROL_SOLVE);
	expect_digits("So");
	expect_phase("idle");
	ck_assert_int_eq(act(CONTROL_STRICT), IGNORED_IN_SERVICE);
	act(CONTROL_SOLVE);
	expect_phase("won");
	expect_mode("service");
}
END_TEST

START_TEST(start_steps_on_to_the_volume_and_the_counts)
{
	cabinet.records.counts.game[id_of("grid")].plays = 345;
	cabinet.records.counts.meters.coins = 8;
	boot();
	send(EVENT_SERVICE, true);
	push(CONTROL_START);
	expect_pitch(415);
	expect_marquee("t270");
	tap_all("22123");
	expect_digits("80");
	for (int i = 0; i < 30; i++)
		tap(1);
	ck_assert_int_eq(cabinet.records.overrides.volume, 0);
	for (int i = 0; i < 30; i++)
		tap(2);
	ck_assert_int_eq(cabinet.records.overrides.volume, 100);
	send(EVENT_FAULTS, BIT(FAULT_STORAGE));
	act(CONTROL_START);
	expect_marquee("t3PL0345Co08--E6--PL");
	send(EVENT_HOTSPOT, HOTSPOT_NO_PASSWORD);
	for (int page = 0; page < 3; page++)
		act(CONTROL_START);
	expect_marquee("t3PL0345Co08APnP--E6");
	rules.wired = 0;
	tap(4);
	expect_digits("t1");
	send(EVENT_SERVICE, false);
	expect_mode("play");
}
END_TEST

START_TEST(new_rules_keep_sleep_the_chosen_game_and_the_operators_volume)
{
	rules.games = (struct numbers){ 2, { id_of("classic"), id_of("practice") } };
	boot();
	act(CONTROL_GAME);
	send(EVENT_VOLUME, 30);
	send(EVENT_SLEEP, true);
	send(EVENT_RULES, 0);
	expect_mode("asleep");
	expect_game(id, id_of("practice"));
	rules.games.count = 1;
	send(EVENT_RULES, 0);
	expect_game(id, id_of("classic"));
	boot();
	ck_assert_int_eq(cabinet.records.overrides.volume, 30);
	rules.volume = 60;
	send(EVENT_RULES, 0);
	ck_assert_int_eq(cabinet.records.overrides.volume, 60);
}
END_TEST

START_TEST(new_rules_wait_for_an_ending_and_leave_interrupted_set)
{
	offer("practice");
	fix_sequence("practice", "1");
	boot();
	act(CONTROL_START);
	watch();
	tap(2);
	ck_assert(!cabinet_at_rest(&cabinet));
	wait_for(SECONDS(3));
	ck_assert(cabinet_at_rest(&cabinet));
	act(CONTROL_RESET);
	act(CONTROL_START);
	send(EVENT_INTERRUPT, 0);
	send(EVENT_RULES, 0);
	expect_game(interrupted, true);
}
END_TEST

START_TEST(strict_goes_back_at_a_reset_and_when_its_player_has_left)
{
	rules.attract = SECONDS(5);
	boot();
	push(CONTROL_STRICT);
	act(CONTROL_RESET);
	ck_assert(!cabinet.status.strict);
	push(CONTROL_STRICT);
	wait_for(SECONDS(29));
	ck_assert(cabinet.status.strict);
	wait_for(SECONDS(1));
	ck_assert(!cabinet.status.strict);
	push(CONTROL_STRICT);
	push(CONTROL_START);
	wait_for_phase(PHASE_IDLE);
	ck_assert(!cabinet.status.strict);
}
END_TEST

START_TEST(a_number_uses_every_digit_and_is_never_cut_short)
{
	static const char *const shown[] = { [1] = "012345--01",
					     [2] = "012345--01",
					     [4] = "012345--01",
					     [6] = "1234512345",
					     [8] = "1234512345" };
	uint8_t segments[4];

	rules.coins_per_game = 1;
	for (rules.digits = 1; rules.digits <= MAX_DIGITS; rules.digits += MIN(rules.digits, 2)) {
		cabinet.records.credits = 12345;
		boot();
		act(CONTROL_RESET);
		send(EVENT_FAULTS, 0);
		expect_marquee(shown[rules.digits]);
	}
	rules.digits = 4;
	send(EVENT_CREDITS, 127);
	frame_segments(&cabinet.frame, segments, 4);
	ck_assert_mem_eq(segments, "\0\x06\x5b\x07", 4);
}
END_TEST

START_TEST(page_t3_shows_the_address_and_its_first_pad_asks_for_the_hotspot)
{
	boot();
	send(EVENT_ADDRESS, (int)0xc0a80a07);
	send(EVENT_SERVICE, true);
	act(CONTROL_START);
	act(CONTROL_START);
	expect_marquee("t3PL00Co00IP0192- 0168- 10- 07--");
	tap(2);
	ck_assert(!cabinet.service.hotspot_asked_at);
	tap(1);
	expect_digits("AP");
	ck_assert(cabinet.service.hotspot_asked_at);
}
END_TEST

RUN_TESTS(default_rules, attract_is_a_silent_show_that_any_pad_ends_by_starting_a_game,
	  idle_digits_show_a_fault_before_credits_before_the_best_score,
	  asleep_it_is_dark_and_deaf_except_to_coins_solve_and_reset,
	  the_service_switch_rules_from_boot_and_over_sleep,
	  in_service_each_switch_shows_itself_and_does_nothing_else,
	  start_steps_on_to_the_volume_and_the_counts,
	  new_rules_keep_sleep_the_chosen_game_and_the_operators_volume,
	  new_rules_wait_for_an_ending_and_leave_interrupted_set,
	  strict_goes_back_at_a_reset_and_when_its_player_has_left,
	  a_number_uses_every_digit_and_is_never_cut_short,
	  page_t3_shows_the_address_and_its_first_pad_asks_for_the_hotspot)
