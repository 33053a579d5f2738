/* What each movement of money leaves in the totals, meters, periods and recent entries. */
#include "tests/core/rig.h"

#define NOON (20000 * MINUTES_A_DAY + 720)

static const struct records *const records = &cabinet.records;
static const struct meters *const meters = &cabinet.records.counts.meters;

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "1");
	rules.coins_per_game = 2;
	rules.tickets.per_win = 5;
	rules.wired |= BIT(CONTROL_NOTCH);
	rules.outputs_wired = BIT(OUTPUT_MOTOR);
	cabinet_init(&cabinet, &book, 1, 1, now);
	send(EVENT_CLOCK, NOON);
	load(&(struct records){ .credits = 3 });
	wait_for(SECONDS(3));
}

static void expect_entry(int age, enum entry_kind kind, int64_t amount)
{
	struct entry entry = recent_get(&records->recent, age);

	ck_assert_int_eq(entry.kind, kind);
	ck_assert_int_eq(entry.amount, amount);
}

static void expect_period(int age, const int64_t wanted[PERIOD_FIGURES])
{
	int64_t found[PERIOD_FIGURES];

	memset(found, 0xff, sizeof(found));
	ck_assert(period_get(&records->periods, meters, records->tickets_owed, age, found));
	for (int each = 0; each < PERIOD_FIGURES; each++)
		ck_assert_int_eq(found[each], wanted[each]);
}

static void win_and_get_one_ticket(void)
{
	act(CONTROL_START);
	play_rounds(1);
	send(EVENT_STORED, 5);
	push(CONTROL_NOTCH);
}

START_TEST(a_game_is_booked_with_its_price_and_tickets_and_a_refund_only_as_a_refund)
{
	act(CONTROL_START);
	send(EVENT_INTERRUPT, 0);
	ck_assert(meters->refunds == 1 && !meters->paid_games && !meters->spent);
	win_and_get_one_ticket();
	ck_assert(meters->paid_games == 1 && meters->spent == 2);
	ck_assert(records->counts.game[0].credits_spent == 2 &&
		  records->day[0].game[0].credits_spent == 2);
	ck_assert(meters->tickets_earned == 5 && meters->tickets_paid == 1);
	ck_assert_int_eq(recent_get(&records->recent, 0).time, NOON);
}
END_TEST

START_TEST(a_collection_closes_the_period_at_its_time_and_the_debt_carries_over)
{
	win_and_get_one_ticket();
	send(EVENT_CLOCK, NOON + 9);
	send(EVENT_COLLECT, 0);
	push(CONTROL_COIN);
	expect_period(1, (int64_t[]){ NOON, NOON + 9, 0, 0, 1, 0, 5, 1, 0, 4 });
	expect_period(0, (int64_t[]){ NOON + 9, 0, 1, 0, 0, 0, 0, 0, 0, 4 });
	ck_assert(!period_get(&records->periods, meters, 0, 2, (int64_t[PERIOD_FIGURES]){ 0 }));
	/* An edited file must not give a negative figure. */
	cabinet.records.periods.start.coins = 7;
	expect_period(0, (int64_t[]){ NOON + 9, 0, 0, 0, 0, 0, 0, 0, 0, 4 });
}
END_TEST

START_TEST(whatever_an_operator_changes_is_booked_and_listed)
{
	act(CONTROL_COIN);
	send(EVENT_CREDITS, 1);
	send(EVENT_TICKETS, 9);
	send(EVENT_TICKETS, 2);
	send(EVENT_TICKETS, 2);
	ck_assert(meters->given == 1 && meters->removed == 3 && meters->tickets_by_hand == 7);
	ck_assert_int_eq(records->day[0].free_credits, 1);
	/* A restore, one that changes nothing, and an undo */
	for (int i = 0; i < 3; i++) {
		struct records result = *records;

		result.restores = i < 2;
		handle(&(struct event){ EVENT_RESTORE, .time = now, .records = &result });
	}
	expect_entry(5, ENTRY_CREDITS_GIVEN, 1);
	expect_entry(4, ENTRY_CREDITS_REMOVED, 3);
	expect_entry(3, ENTRY_TICKETS_ADDED, 9);
	expect_entry(2, ENTRY_TICKETS_BY_HAND, 7);
	expect_entry(1, ENTRY_RESTORE, 1);
	expect_entry(0, ENTRY_UNDO, 1);
}
END_TEST

START_TEST(pulses_share_an_entry_only_if_they_follow_each_other_closely)
{
	push(CONTROL_COIN);
	push(CONTROL_COIN);
	act(CONTROL_START);
	send(EVENT_INTERRUPT, 0);
	push(CONTROL_COIN);
	wait_for(SECONDS(2));
	push(CONTROL_COIN);
	expect_entry(3, ENTRY_COINS, 2);
	expect_entry(2, ENTRY_REFUND, 2);
	expect_entry(1, ENTRY_COINS, 1);
	expect_entry(0, ENTRY_COINS, 1);
}
END_TEST

START_TEST(in_free_play_a_coin_is_booked_as_removed_and_a_win_earns_no_ticket)
{
	rules.coins_per_game = 0;
	push(CONTROL_COIN);
	ck_assert(meters->coins == 1 && meters->removed == 1 && records->credits == 3);
	win_and_get_one_ticket();
	ck_assert(cabinet.status.won && !cabinet.status.last_tickets);
}
END_TEST

START_TEST(a_coin_that_came_while_the_records_loaded_is_the_newest_entry)
{
	struct records stored = *records;

	cabinet_init(&cabinet, &book, 1, 1, now);
	push(CONTROL_COIN);
	load(&stored);
	expect_entry(0, ENTRY_COINS, 1);
	expect_entry(1, ENTRY_POWER_ON, 3);
}
END_TEST

RUN_TESTS(setup, a_game_is_booked_with_its_price_and_tickets_and_a_refund_only_as_a_refund,
	  a_collection_closes_the_period_at_its_time_and_the_debt_carries_over,
	  whatever_an_operator_changes_is_booked_and_listed,
	  pulses_share_an_entry_only_if_they_follow_each_other_closely,
	  in_free_play_a_coin_is_booked_as_removed_and_a_win_earns_no_ticket,
	  a_coin_that_came_while_the_records_loaded_is_the_newest_entry)
