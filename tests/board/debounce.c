/* Edges in, presses out, on a made-up clock. */
#include "board/input/queue.h"
#include "tests/suite.h"

static struct input_queue queue;
static struct event events[16];
static int count;

#define counts_of(button) (queue.debouncer.contact[button].counts)

static void set_timing(usec_t glitch, usec_t debounce)
{
	for (int i = 0; i < BUTTON_COUNT; i++)
		queue.debouncer.contact[i].timing = (struct contact_timing){ glitch, debounce };
}

static void setup(void)
{
	set_timing(MS(5), MS(20));
}

static void edge_at(enum edge_kind kind, int button, bool closed, usec_t time)
{
	input_add(&queue,
		  &(struct edge){ SECONDS(1) + time, (uint8_t)button, (uint8_t)kind, closed }, 1);
}

static void pulse(int button, usec_t from, usec_t until)
{
	edge_at(EDGE_CHANGE, button, true, from);
	edge_at(EDGE_CHANGE, button, false, until);
}

static void run_until(usec_t time)
{
	while (count < LENGTH(events) && input_next(&queue, SECONDS(1) + time, &events[count]))
		events[count++].time -= SECONDS(1);
}

static void expect(int index, enum event_type type, int button, usec_t time)
{
	ck_assert_int_lt(index, count);
	ck_assert_int_eq(events[index].type, type);
	ck_assert_int_eq(events[index].value, button);
	ck_assert_int_eq(events[index].time, time);
}

START_TEST(chatter_on_both_edges_is_one_press)
{
	for (int i = 0; i < 5; i++)
		pulse(0, MS(i), MS(i) + 500);
	pulse(0, MS(5), MS(1000));
	for (int i = 0; i < 5; i++)
		pulse(0, MS(1000 + i) + 500, MS(1001 + i));
	run_until(SECONDS(2));
	ck_assert_int_eq(count, 2);
	expect(0, EVENT_PRESS, 0, MS(10));
	expect(1, EVENT_RELEASE, 0, MS(1025));
	ck_assert_int_eq(counts_of(0).glitches, 0);
	ck_assert_int_eq(counts_of(0).worst_bounce_us, MS(5));
}
END_TEST

START_TEST(two_taps_120_ms_apart_are_two_presses)
{
	pulse(0, 0, MS(60));
	pulse(0, MS(120), MS(180));
	run_until(SECONDS(1));
	expect(2, EVENT_PRESS, 0, MS(125));
	ck_assert_int_eq(counts_of(0).presses, 2);
}
END_TEST

START_TEST(spikes_are_glitches_and_no_presses)
{
	for (int button = 0; button < 4; button++) {
		pulse(button, 0, 50);
		pulse(button, MS(100), MS(104));
		/* So short that the kernel saw only its end */
		edge_at(EDGE_CHANGE, button, false, MS(200));
	}
	run_until(SECONDS(1));
	ck_assert_int_eq(count, 0);
	ck_assert_int_eq(counts_of(3).glitches, 3);
}
END_TEST

START_TEST(with_no_glitch_filter_the_first_edge_acts)
{
	set_timing(0, MS(20));
	pulse(0, 0, 100);
	pulse(0, 200, MS(50));
	run_until(0);
	expect(0, EVENT_PRESS, 0, 0);
	run_until(SECONDS(1));
	ck_assert_int_eq(count, 2);
}
END_TEST

START_TEST(lines_are_merged_by_their_timestamps)
{
	pulse(2, MS(1), MS(50));
	pulse(7, 0, MS(40));
	run_until(SECONDS(1));
	expect(0, EVENT_PRESS, 7, MS(5));
	expect(1, EVENT_PRESS, 2, MS(6));
	expect(2, EVENT_RELEASE, 7, MS(60));
}
END_TEST

START_TEST(a_level_makes_up_for_a_lost_release)
{
	edge_at(EDGE_CHANGE, 0, true, 0);
	edge_at(EDGE_REREAD, 0, true, MS(2));
	edge_at(EDGE_REREAD, 0, false, MS(500));
	run_until(SECONDS(1));
	expect(0, EVENT_PRESS, 0, MS(5));
	expect(1, EVENT_RELEASE, 0, MS(520));
}
END_TEST

START_TEST(closed_from_the_start_is_no_press_and_a_slow_pull_up_is_nothing)
{
	edge_at(EDGE_FIRST, 0, true, 0);
	edge_at(EDGE_FIRST, 1, true, 0);
	edge_at(EDGE_CHANGE, 1, false, MS(8));
	edge_at(EDGE_FIRST, 0, false, MS(300));
	run_until(SECONDS(1));
	ck_assert_int_eq(count, 2);
	expect(0, EVENT_FOUND_HELD, 0, MS(50));
	expect(1, EVENT_LET_GO, 0, MS(300));
}
END_TEST

RUN_TESTS(setup, chatter_on_both_edges_is_one_press, two_taps_120_ms_apart_are_two_presses,
	  spikes_are_glitches_and_no_presses, with_no_glitch_filter_the_first_edge_acts,
	  lines_are_merged_by_their_timestamps, a_level_makes_up_for_a_lost_release,
	  closed_from_the_start_is_no_press_and_a_slow_pull_up_is_nothing)
