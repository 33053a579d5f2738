#include "tests/core/rig.h"

#define NOTCH BUTTON(CONTROL_NOTCH)
#define expect_motor(on) expect_output(OUTPUT_MOTOR, on)
#define expect_owed(count) ck_assert_int_eq(cabinet.status.tickets_owed, count)

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "123");
	set("classic", "lives", 1);
	rules.coins_per_game = 1;
	rules.wired |= BIT(CONTROL_NOTCH);
	rules.outputs_wired = BIT(OUTPUT_MOTOR);
	rules.tickets = (struct ticket_rules){ 2, 10, 0, 15, SECONDS(3) };
	boot();
}

static void save(void)
{
	send(EVENT_STORED, (int)cabinet.records.tickets_owed);
}

static void notch(void)
{
	wait_for(MS(50));
	send(EVENT_PRESS, NOTCH);
	send(EVENT_RELEASE, NOTCH);
}

static void play(int rounds)
{
	wait_for(SECONDS(5));
	act(CONTROL_COIN);
	act(CONTROL_START);
	play_rounds(rounds);
}

START_TEST(a_loss_pays_for_its_rounds_and_a_win_up_to_the_most)
{
	play(2);
	watch();
	tap(4);
	for (int owed = 4; owed; owed--) {
		expect_owed(owed);
		save();
		expect_motor(true);
		notch();
	}
	expect_motor(false);
	play(3);
	expect_owed(15);
	ck_assert(heard(NOTICE_TICKETS));
}
END_TEST

START_TEST(free_play_solve_reset_and_an_interruption_pay_nothing)
{
	play(2);
	act(CONTROL_SOLVE);
	play(2);
	act(CONTROL_RESET);
	play(2);
	send(EVENT_INTERRUPT, 0);
	play(2);
	wait_for(SECONDS(100));
	rules.coins_per_game = 0;
	play(3);
	ck_assert_int_eq(cabinet.records.counts.game[0].plays, 5);
	ck_assert_int_eq(cabinet.records.counts.meters.tickets_earned, 0);
}
END_TEST

START_TEST(the_motor_is_never_more_than_a_ticket_ahead_of_the_disk)
{
	send(EVENT_TICKETS, 9);
	expect_motor(false);
	save();
	notch();
	wait_for(MS(99));
	expect_motor(true);
	wait_for(SECONDS(10));
	expect_motor(false);
	save();
	expect_motor(true);
	send(EVENT_STORED, NOTHING_STORED);
	notch();
	notch();
	expect_motor(true);
}
END_TEST

START_TEST(a_jam_stops_it_until_a_reset_service_mode_or_a_restart)
{
	send(EVENT_TICKETS, 5);
	save();
	for (int way = 0; way < 4; way++) {
		wait_for(MS(2999));
		expect_motor(true);
		wait_for(SECONDS(1));
		notch();
		ck_assert(cabinet.status.jammed);
		expect_motor(false);
		expect_owed(5);
		if (way == 0) {
			act(CONTROL_RESET);
		} else if (way == 1) {
			send(EVENT_SERVICE, true);
			expect_motor(false);
			/* Page t3 must still list E7. */
			ck_assert(cabinet.status.jammed);
			send(EVENT_SERVICE, false);
		} else if (way == 2) {
			send(EVENT_RETRY_TICKETS, 0);
		} else {
			boot();
			save();
		}
	}
	expect_motor(true);
	send(EVENT_LOST_BUTTONS, BIT(NOTCH));
	expect_motor(false);
}
END_TEST

START_TEST(adjustments_are_counted_and_spare_the_game_in_progress)
{
	play(1);
	send(EVENT_CREDITS, 5);
	send(EVENT_CREDITS, 2);
	send(EVENT_TICKETS, 7);
	send(EVENT_TICKETS, 1);
	act(CONTROL_RESET);
	ck_assert_int_eq(cabinet.status.credits, 2);
	ck_assert(cabinet.records.counts.meters.credits_added == 5 &&
		  cabinet.records.counts.meters.credits_removed == 3);
	ck_assert(cabinet.records.counts.meters.tickets_added == 7 &&
		  cabinet.records.counts.meters.tickets_by_hand == 6);
}
END_TEST

START_TEST(closing_time_waits_for_a_motor_that_is_waiting_for_the_disk)
{
	rules.hours.usual = (struct opening){ true, 1, .span[0] = { 0, 60 } };
	send(EVENT_CLOCK, 59);
	send(EVENT_TICKETS, 2);
	save();
	send(EVENT_CLOCK, 60);
	notch();
	wait_for(SECONDS(1));
	save();
	notch();
	wait_for(SECONDS(1));
	save();
	expect_owed(0);
	expect_mode("asleep");
}
END_TEST

START_TEST(the_ending_shows_the_tickets_and_a_game_that_earns_any_earns_the_least)
{
	rules.tickets.least = 3;
	play(0);
	send(EVENT_INTERRUPT, 0);
	act(CONTROL_START);
	wait_for_phase(PHASE_IDLE);
	expect_owed(0);
	play(0);
	watch();
	tap(4);
	expect_owed(3);
	wait_for_phase(PHASE_IDLE);
	expect_marquee("0000tE0300");
}
END_TEST

START_TEST(span_pays_for_each_round_that_is_won_and_not_for_each_step)
{
	for (int rounds = 0; rounds < 3; rounds++) {
		offer("span");
		set("span", "first_length", 4);
		set("span", "tries", 1);
		rules.coins_per_game = 1;
		rules.tickets = (struct ticket_rules){ .per_round = 10 };
		boot();
		play(rounds);
		watch();
		while (cabinet.game.phase == PHASE_RESPONSE)
			tap(1);
		ck_assert_int_eq(cabinet.status.last_tickets, 10 * rounds);
	}
}
END_TEST

RUN_TESTS(setup, a_loss_pays_for_its_rounds_and_a_win_up_to_the_most,
	  free_play_solve_reset_and_an_interruption_pay_nothing,
	  the_motor_is_never_more_than_a_ticket_ahead_of_the_disk,
	  a_jam_stops_it_until_a_reset_service_mode_or_a_restart,
	  adjustments_are_counted_and_spare_the_game_in_progress,
	  closing_time_waits_for_a_motor_that_is_waiting_for_the_disk,
	  the_ending_shows_the_tickets_and_a_game_that_earns_any_earns_the_least,
	  span_pays_for_each_round_that_is_won_and_not_for_each_step)
