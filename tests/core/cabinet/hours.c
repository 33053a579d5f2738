#include <time.h>

#include "tests/core/rig.h"

/* The week of 22 March 2027 */
enum {
	MON = 20899,
	TUE,
	WED,
	THU,
	FRI,
	SAT,
	SUN
};

#define AT(date, hour, minute) ((date)*MINUTES_A_DAY + (hour)*60 + (minute))
#define SPAN(from, to)                                                                             \
	(struct opening)                                                                           \
	{                                                                                          \
		true, 1, .span[0] = {(from)*60, (to)*60 }                                          \
	}

static void museum(void)
{
	default_rules();
	rules.hours.usual = SPAN(9, 18);
	rules.hours.weekday[0] = (struct opening){ .given = true };
	rules.hours.weekday[5] = SPAN(17, 2);
	boot();
}

static bool asleep_at(int minute)
{
	send(EVENT_CLOCK, minute);
	return cabinet.status.mode == MODE_ASLEEP;
}

START_TEST(a_week_opens_and_closes_at_these_minutes_and_no_others)
{
	const int changes[] = { AT(TUE, 9, 0),
				AT(TUE, 18, 0),
				AT(WED, 9, 0),
				AT(WED, 18, 0),
				AT(THU, 9, 0),
				AT(THU, 18, 0),
				AT(FRI, 9, 0),
				AT(FRI, 18, 0),
				AT(SAT, 17, 0),
				AT(SUN, 2, 0),
				AT(SUN, 9, 0),
				AT(SUN, 18, 0),
				0 };
	int passed = 0;

	for (int minute = AT(MON, 0, 0); minute < AT(SUN + 1, 23, 0); minute++) {
		passed += minute == changes[passed];
		if (minute % 97 == 0)
			power_on(1);
		require(asleep_at(minute) == (passed % 2 == 0), "wrong at %d", minute);
	}
	ck_assert_int_eq(passed, 12);
}
END_TEST

START_TEST(a_game_and_its_ending_outlast_closing_time_but_none_begins)
{
	fix_sequence("classic", "1");
	boot();
	asleep_at(AT(TUE, 17, 59));
	act(CONTROL_START);
	ck_assert(!asleep_at(AT(TUE, 18, 0)));
	ck_assert_int_eq(act(CONTROL_START), IGNORED_ASLEEP);
	play_rounds(1);
	expect_phase("won");
	expect_mode("play");
	wait_for(SECONDS(4));
	expect_mode("asleep");
	ck_assert_int_eq(cabinet.records.counts.game[0].wins, 1);
}
END_TEST

START_TEST(a_game_that_was_left_does_not_keep_it_awake_all_night)
{
	rules.abandon = 0;
	asleep_at(AT(TUE, 17, 59));
	act(CONTROL_START);
	wait_for(SECONDS(840));
	ck_assert(!asleep_at(AT(TUE, 18, 13)));
	wait_for(SECONDS(60));
	ck_assert(asleep_at(AT(TUE, 18, 14)));
	expect_phase("idle");
}
END_TEST

START_TEST(a_command_lasts_until_the_next_boundary_even_over_a_power_cut)
{
	asleep_at(AT(TUE, 12, 0));
	send(EVENT_SLEEP, true);
	power_on(1);
	ck_assert(asleep_at(AT(TUE, 17, 59)));
	ck_assert(!asleep_at(AT(WED, 9, 0)));

	asleep_at(AT(WED, 20, 0));
	send(EVENT_SLEEP, false);
	power_on(1);
	ck_assert(!asleep_at(AT(THU, 8, 59)));
	power_on(1);
	ck_assert(asleep_at(AT(THU, 20, 0)));
}
END_TEST

START_TEST(with_no_clock_it_stays_awake_and_says_so)
{
	send(EVENT_CLOCK_NOT_SET, AT(MON, 3, 0));
	expect_mode("play");
	ck_assert_int_eq(cabinet.status.hours, HOURS_NO_CLOCK);
	send(EVENT_SLEEP, true);
	send(EVENT_CLOCK_NOT_SET, AT(TUE, 12, 0));
	ck_assert(asleep_at(AT(WED, 12, 0)));
	ck_assert(!asleep_at(AT(THU, 12, 0)));
}
END_TEST

START_TEST(with_no_hours_sleep_lasts_until_a_wake_or_a_power_cut)
{
	default_rules();
	boot();
	asleep_at(AT(TUE, 12, 0));
	send(EVENT_SLEEP, true);
	ck_assert(asleep_at(AT(SUN, 12, 0)));
	power_on(1);
	ck_assert(!asleep_at(AT(SUN, 12, 1)));
}
END_TEST

START_TEST(a_wake_does_not_override_hours_that_are_added_later)
{
	struct hours hours = rules.hours;

	rules.hours = (struct hours){ 0 };
	boot();
	asleep_at(AT(TUE, 12, 0));
	send(EVENT_SLEEP, false);
	asleep_at(AT(TUE + 7, 23, 0));
	rules.hours = hours;
	send(EVENT_RULES, 0);
	expect_mode("asleep");
}
END_TEST

START_TEST(a_wake_does_not_outlast_a_long_wait_for_the_clock)
{
	send(EVENT_SLEEP, false);
	wait_for(DAY / 2);
	ck_assert(asleep_at(AT(TUE, 23, 0)));
}
END_TEST

START_TEST(a_sleep_outlasts_a_small_step_back_of_the_clock)
{
	asleep_at(AT(TUE, 12, 0));
	send(EVENT_SLEEP, true);
	ck_assert(asleep_at(AT(TUE, 11, 59)));
	ck_assert(asleep_at(AT(TUE, 12, 1)));
	ck_assert(!asleep_at(AT(TUE - 7, 12, 0)));
}
END_TEST

START_TEST(a_yearly_closure_falls_on_the_same_days_in_every_year)
{
	struct hours hours = { .closed_on = {
				       2,
				       { { true, DAY_OF_YEAR(12, 24), DAY_OF_YEAR(1, 2) },
					 { true, DAY_OF_YEAR(2, 29), DAY_OF_YEAR(2, 29) } } } };
	/* On 32-bit ARM, gmtime() ends in 2038. */
	int end = sizeof(time_t) > 4 ? MON + 70 * 365 : INT32_MAX / 86400;

	for (int date = MON; date < end; date++) {
		struct tm *day = gmtime(&(time_t){ (time_t)date * 86400 });
		int number = DAY_OF_YEAR(day->tm_mon + 1, day->tm_mday);

		require(hours_open(&hours, AT(date, 12, 0)) ==
				(number < 1224 && number > 102 && number != 229),
			"day %d is wrong", date);
	}
}
END_TEST

START_TEST(a_holiday_leaves_the_night_before_and_the_status_says_when_it_ends)
{
	rules.hours.closed_on = (struct closures){ 1, { { false, SUN, SUN + 16 } } };
	ck_assert(!asleep_at(AT(SUN, 1, 0)));
	ck_assert(cabinet.status.closes_at == AT(SUN, 2, 0) && !cabinet.status.opens_at);
	ck_assert(asleep_at(AT(SUN, 12, 0)));
	ck_assert(cabinet.status.opens_at == AT(SUN + 17, 9, 0) && !cabinet.status.closes_at);
	send(EVENT_SLEEP, true);
	ck_assert(asleep_at(AT(SUN + 16, 12, 0)) && !asleep_at(AT(SUN + 17, 9, 0)));
}
END_TEST

START_TEST(the_status_foretells_each_change_whatever_was_commanded)
{
	static const struct event commands[] = {
		{ EVENT_SLEEP, true },	       { EVENT_SLEEP, false },
		{ EVENT_WAKE_UNTIL, 22 * 60 }, { EVENT_WAKE_UNTIL, 10 * 60 },
		{ EVENT_WAKE_UNTIL, 1 * 60 },  { EVENT_VOLUME, 50 },
	};

	rules.hours.closed_on = (struct closures){ 1, { { false, THU, THU } } };
	for (int i = 0; i < 7 * 5 * LENGTH(commands); i++) {
		int minute = AT(MON + 7 * (i / 35), 0, 0) + i % 35 * 290, foretold;
		bool asleep;

		memset(&cabinet, 0, sizeof(cabinet));
		boot();
		asleep_at(minute);
		handle(&commands[i / 35]);
		asleep = cabinet.status.mode == MODE_ASLEEP;
		foretold = asleep ? cabinet.status.opens_at : cabinet.status.closes_at;
		do
			minute += 10;
		while (asleep_at(minute) == asleep);
		require(minute == foretold, "case %d: %d, not %d", i, minute, foretold);
	}
}
END_TEST

START_TEST(wake_until_holds_from_any_time_of_that_day_and_over_a_power_cut)
{
	ck_assert_int_eq(send(EVENT_WAKE_UNTIL, 22 * 60), IGNORED_NO_CLOCK);
	ck_assert(asleep_at(AT(TUE, 7, 0)));
	send(EVENT_WAKE_UNTIL, 22 * 60);
	expect_mode("play");
	boot();
	ck_assert(!asleep_at(AT(TUE, 21, 59)) && asleep_at(AT(TUE, 22, 0)));
	ck_assert_int_eq(send(EVENT_WAKE_UNTIL, 21 * 60), IGNORED_TIME_PASSED);
	expect_mode("asleep");
	send(EVENT_WAKE_UNTIL, 60);
	ck_assert(!asleep_at(AT(WED, 0, 59)) && asleep_at(AT(WED, 1, 0)));
}
END_TEST

RUN_TESTS(museum, a_wake_does_not_override_hours_that_are_added_later,
	  a_wake_does_not_outlast_a_long_wait_for_the_clock,
	  a_sleep_outlasts_a_small_step_back_of_the_clock,
	  a_week_opens_and_closes_at_these_minutes_and_no_others,
	  a_game_and_its_ending_outlast_closing_time_but_none_begins,
	  a_game_that_was_left_does_not_keep_it_awake_all_night,
	  a_command_lasts_until_the_next_boundary_even_over_a_power_cut,
	  with_no_clock_it_stays_awake_and_says_so,
	  with_no_hours_sleep_lasts_until_a_wake_or_a_power_cut,
	  a_yearly_closure_falls_on_the_same_days_in_every_year,
	  a_holiday_leaves_the_night_before_and_the_status_says_when_it_ends,
	  the_status_foretells_each_change_whatever_was_commanded,
	  wake_until_holds_from_any_time_of_that_day_and_over_a_power_cut)
