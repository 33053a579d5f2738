#include "tests/core/rig.h"

#define DATE 20899
#define TODAY (cabinet.records.day[0])
#define YESTERDAY (cabinet.records.day[1])

static void setup(void)
{
	default_rules();
	fix_sequence("classic", "12");
	boot();
	send(EVENT_CLOCK, DATE * MINUTES_A_DAY);
}

START_TEST(midnight_begins_a_new_day_which_a_standing_fault_is_part_of)
{
	push(CONTROL_COIN);
	act(CONTROL_START);
	play_rounds(2);
	send(EVENT_FAULTS, BIT(FAULT_SOUND));
	send(EVENT_FAULTS, BIT(FAULT_STUCK));
	send(EVENT_CLEAR_STATS, 0);
	send(EVENT_CLOCK, (DATE + 1) * MINUTES_A_DAY);
	ck_assert(same_bytes(&YESTERDAY,
			     &(struct day){ 1, DATE, true, .coins = 1,
					    .game[0] = { 1, 1, 2, .scores[2] = 1 },
					    .detail[0] = { 2, 1, YESTERDAY.detail[0].play_ms },
					    .faults = BIT(FAULT_SOUND) | BIT(FAULT_STUCK) },
			     offsetof(struct day, row)));
	ck_assert(same_bytes(&TODAY, &(struct day){ 2, DATE + 1, true, .faults = BIT(FAULT_STUCK) },
			     sizeof(TODAY)));
}
END_TEST

START_TEST(only_time_awake_is_counted)
{
	wait_for(SECONDS(3600));
	send(EVENT_SLEEP, true);
	wait_for(SECONDS(7200));
	send(EVENT_SLEEP, false);
	wait_for(SECONDS(1800));
	ck_assert_int_eq(TODAY.minutes_awake, 90);
}
END_TEST

START_TEST(a_clock_that_is_set_before_anything_happens_leaves_no_row)
{
	send(EVENT_CLOCK_NOT_SET, 5 * MINUTES_A_DAY);
	send(EVENT_FAULTS, BIT(FAULT_SOUND));
	send(EVENT_FAULTS, 0);
	send(EVENT_CLOCK, DATE * MINUTES_A_DAY);
	ck_assert(!YESTERDAY.date && TODAY.clock_set && TODAY.faults);

	send(EVENT_CLOCK_NOT_SET, 5 * MINUTES_A_DAY);
	push(CONTROL_COIN);
	send(EVENT_CLOCK, DATE * MINUTES_A_DAY);
	ck_assert(YESTERDAY.coins == 1 && !YESTERDAY.clock_set);
}
END_TEST

START_TEST(a_fault_on_a_closed_day_is_in_that_days_row)
{
	send(EVENT_SLEEP, true);
	send(EVENT_FAULTS, BIT(FAULT_SOUND));
	send(EVENT_FAULTS, 0);
	send(EVENT_CLOCK, (DATE + 1) * MINUTES_A_DAY);
	ck_assert(YESTERDAY.date == DATE && YESTERDAY.faults == BIT(FAULT_SOUND));
	ck_assert_int_eq(TODAY.faults, 0);
}
END_TEST

START_TEST(hours_past_midnight_and_their_last_game_count_for_the_day_on_which_they_began)
{
	int midnight = (DATE + 1) * MINUTES_A_DAY;

	rules.hours.usual = (struct opening){ true, 1, { { 20 * 60, 2 * 60 } } };
	send(EVENT_CLOCK, midnight - 60);
	act(CONTROL_START);
	play_rounds(2);
	wait_for(SECONDS(5));
	send(EVENT_CLOCK, midnight + 119);
	ck_assert_int_eq(cabinet.status.best_today, 2);
	act(CONTROL_START);
	send(EVENT_CLOCK, midnight + 120);
	play_rounds(2);
	wait_for(SECONDS(5));
	send(EVENT_CLOCK, midnight + 121);
	ck_assert(YESTERDAY.date == DATE && YESTERDAY.game[0].plays == 2);
	ck_assert(TODAY.date == DATE + 1 && !TODAY.game[0].plays);
}
END_TEST

START_TEST(a_play_is_timed_from_its_start_until_it_ends_or_its_player_leaves)
{
	usec_t started_at = now, played;

	act(CONTROL_START);
	play_rounds(1);
	wait_for(SECONDS(4));
	played = now - started_at;
	act(CONTROL_START);
	ck_assert_int_eq(TODAY.detail[0].play_ms, played / MS(1));
	play_rounds(1);
	wait_for(rules.abandon + SECONDS(30));
	ck_assert_int_eq(TODAY.detail[0].timed_plays, 2);
	ck_assert_int_gt(TODAY.detail[0].play_ms, played / MS(1));
	ck_assert_int_lt(TODAY.detail[0].play_ms, 2 * played / MS(1));
}
END_TEST

RUN_TESTS(setup, a_fault_on_a_closed_day_is_in_that_days_row,
	  midnight_begins_a_new_day_which_a_standing_fault_is_part_of, only_time_awake_is_counted,
	  a_clock_that_is_set_before_anything_happens_leaves_no_row,
	  hours_past_midnight_and_their_last_game_count_for_the_day_on_which_they_began,
	  a_play_is_timed_from_its_start_until_it_ends_or_its_player_leaves)
