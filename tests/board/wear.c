#include "board/input/wear.h"
#include "tests/suite.h"

static struct debouncer debouncer = { .contact[0].timing = { MS(5), MS(20) } };
static struct wear wear;
static usec_t now = SECONDS(1);

static void hold(bool closed, usec_t duration)
{
	debounce_edge(&debouncer, 0, closed, now);
	wear_update(&wear, debouncer.contact, now);
	now += duration;
	if (debounce_deadline(&debouncer, &(int){ 0 }) <= now)
		debounce_settle(&debouncer, 0);
	wear_update(&wear, debouncer.contact, now);
}

static void presses(int count, int chatter_ms)
{
	while (count--) {
		for (int i = 0; i < chatter_ms; i++)
			hold(i % 2 == 0, MS(1));
		hold(true, MS(100));
		hold(false, MS(500));
	}
}

START_TEST(bounce_near_debounce_warns_until_the_presses_are_clean_again)
{
	presses(100, 12);
	presses(1, 18);
	ck_assert(!wear.bounce.warns && !wear.noise.warns);
	presses(2, 18);
	ck_assert(wear.bounce.warns && !wear.noise.warns);
	presses(5, 0);
	ck_assert(wear.bounce.warns);
	presses(15, 0);
	ck_assert(!wear.bounce.warns);
}
END_TEST

START_TEST(glitches_warn_only_when_they_come_often_and_are_forgiven_in_time)
{
	for (int i = 0; i < 109; i++) {
		ck_assert(!wear.noise.warns);
		hold(true, 200);
		hold(false, i < 100 ? SECONDS(600) : SECONDS(1));
	}
	ck_assert(wear.noise.warns);
	wear_update(&wear, debouncer.contact, now + SECONDS(7200));
	ck_assert(!wear.noise.warns);
}
END_TEST

RUN_TESTS(NULL, bounce_near_debounce_warns_until_the_presses_are_clean_again,
	  glitches_warn_only_when_they_come_often_and_are_forgiven_in_time)
