/* The header's buttons and outputs, through the board, on a fake GPIO back end. */
#include <sys/eventfd.h>

#include "board/board.h"
#include "common/clock.h"
#include "tests/board/fake-gpio.h"
#include "tests/suite.h"

#define BUTTON_LINE(pad) (&fake_header.line[pad])
#define OUTPUT_LINE(output) (&fake_header.line[4 + (output)])

static struct board_settings settings;
static struct poller poller;
static struct board *board;
static struct frame frame;

static void wire(struct pin *pin, int line, const char *role)
{
	*pin = (struct pin){ .wired = true, .line = line };
	strcpy(pin->role, role);
}

static void setup(void)
{
	for (int pad = 0; pad < 2; pad++) {
		wire(&settings.button[pad], pad, "a button");
		wire(&settings.output[pad], 4 + pad, "a lamp");
	}
	wire(&settings.output[OUTPUT_START], 4 + OUTPUT_START, "the start lamp");
	wire(&settings.output[OUTPUT_WIN], 4 + OUTPUT_WIN, "the relay");
	poller_init(&poller);
	board = board_create(&poller, eventfd(0, 0));
}

static void switch_on(void)
{
	board_configure(board, &settings, BIT(DRIVER_LINES));
	frame.time = clock_now();
}

static void show(uint32_t lit)
{
	frame.lit = lit;
	board_show(board, &frame);
}

/* Runs the board's deadlines for `duration`, with no new frame. */
static void idle_for(usec_t duration)
{
	for (usec_t end = frame.time + duration; frame.time < end; frame.time += MS(100))
		board_tend(board, frame.time);
}

static const struct health *health(void)
{
	struct board_device device;

	board_review(board, frame.time);
	board_device(board, 0, &device);
	return device.health;
}

static void expect_lost(uint32_t buttons, uint32_t outputs)
{
	struct parts lost = board_review(board, frame.time);

	ck_assert_uint_eq(lost.buttons, buttons);
	ck_assert_uint_eq(lost.outputs, outputs);
	ck_assert_int_eq(health()->state, buttons || outputs ? DEVICE_FAILED : DEVICE_OK);
}

/* Returns the waiting button events as text: "+0-0" is a press and a release of pad 0. */
static const char *events(void)
{
	static char text[256];
	char *end = text;
	struct event event;

	poller_dispatch(&poller, false);
	while (board_next_event(board, NEVER - 1, &event)) {
		*end++ = event.type == EVENT_PRESS ? '+'
						   : (event.type == EVENT_FOUND_HELD ? '=' : '-');
		*end++ = (char)('0' + event.value);
	}
	*end = '\0';
	return text;
}

static void close_button(int pad, bool closed)
{
	static usec_t last;

	/* Distinct times, none of them in the future. */
	clock_spin(1);
	last = MAX(last + 1, clock_now());
	fake_edge(BUTTON_LINE(pad), closed, last);
}

START_TEST(edges_become_events_and_frames_become_levels)
{
	BUTTON_LINE(1)->level = true;
	switch_on();
	ck_assert_str_eq(events(), "=1");
	close_button(0, true);
	close_button(1, false);
	close_button(0, false);
	ck_assert_str_eq(events(), "+0-1-0");
	show(BIT(1) | BIT(OUTPUT_WIN));
	ck_assert(!OUTPUT_LINE(0)->level && OUTPUT_LINE(1)->level &&
		  OUTPUT_LINE(OUTPUT_WIN)->level);
	expect_lost(0, 0);
	ck_assert(board_close(board, NEVER));
	ck_assert(!OUTPUT_LINE(OUTPUT_WIN)->level && !OUTPUT_LINE(OUTPUT_WIN)->held);
}
END_TEST

START_TEST(a_held_line_costs_only_itself_and_comes_back)
{
	OUTPUT_LINE(OUTPUT_START)->holder = "heater";
	switch_on();
	show(FIRST_BITS(OUTPUT_COUNT));
	close_button(0, true);
	ck_assert_str_eq(events(), "+0");
	idle_for(SECONDS(60));
	expect_lost(0, BIT(OUTPUT_START));
	ck_assert_str_eq(health()->text, "the start lamp (GPIO21) is held by 'heater'; stop that "
					 "program or driver, or choose another pin");
	ck_assert(OUTPUT_LINE(OUTPUT_WIN)->level && OUTPUT_LINE(OUTPUT_WIN)->activations == 1);

	OUTPUT_LINE(OUTPUT_START)->holder = NULL;
	idle_for(SECONDS(5));
	expect_lost(0, 0);
	ck_assert(OUTPUT_LINE(OUTPUT_START)->level);
}
END_TEST

START_TEST(a_chip_that_goes_is_missed_unasked_and_its_levels_return_with_it)
{
	switch_on();
	show(BIT(OUTPUT_WIN));
	close_button(0, true);
	close_button(0, false);
	events();
	fake_header.unplugged = true;
	OUTPUT_LINE(OUTPUT_WIN)->level = false;
	idle_for(SECONDS(5));
	expect_lost(3, 3 | BIT(OUTPUT_START) | BIT(OUTPUT_WIN));
	idle_for(SECONDS(30));
	ck_assert_ptr_nonnull(
		strstr(health()->text, "and 3 more are unavailable: no Raspberry Pi"));
	fake_header.unplugged = false;
	idle_for(SECONDS(5));
	expect_lost(0, 0);
	ck_assert(OUTPUT_LINE(OUTPUT_WIN)->level);
}
END_TEST

START_TEST(a_lost_button_is_released_and_each_cause_is_named)
{
	settings.output[0].line = 99;
	switch_on();
	close_button(1, true);
	ck_assert_str_eq(events(), "+1");
	fake_header.unplugged = true;
	close_button(1, true);
	ck_assert_str_eq(events(), "-1");
	fake_header.unplugged = false;
	BUTTON_LINE(1)->holder = "other";
	idle_for(SECONDS(1));
	expect_lost(BIT(1), BIT(0));
	ck_assert(strstr(health()->text, "a lamp (GPIO99) is refused by the chip") &&
		  strstr(health()->text, ". a button (GPIO1) is held by 'other'"));
}
END_TEST

START_TEST(the_level_makes_up_for_edges_that_the_kernel_dropped)
{
	switch_on();
	close_button(0, true);
	ck_assert_str_eq(events(), "+0");
	BUTTON_LINE(0)->level = false;
	show(0);
	idle_for(MS(700));
	ck_assert_str_eq(events(), "-0");

	for (int i = 0; i <= FAKE_QUEUE; i++)
		close_button(0, i % 2 == 0);
	ck_assert_int_eq(strlen(events()), 2 * (FAKE_QUEUE + 1));
	ck_assert_uint_eq(board_take_overflows(board), BIT(0));
}
END_TEST

START_TEST(a_pin_that_is_still_being_handed_over_is_no_fault)
{
	switch_on();
	settings.output[0].line = 10;
	fake_header.line[10].holder = "simond";
	switch_on();
	ck_assert_int_eq(health()->state, DEVICE_STARTING);
	ck_assert_uint_eq(board_review(board, frame.time).outputs, 0);
	idle_for(MS(300));
	expect_lost(0, BIT(0));
}
END_TEST

START_TEST(the_coin_input_has_its_own_shortest_pulse)
{
	usec_t time;

	wire(&settings.button[BUTTON(CONTROL_COIN)], 2, "the coin input");
	settings.timing = (struct contact_timing){ MS(5), MS(20) };
	settings.coin_pulse = MS(15);
	switch_on();
	time = clock_now();
	for (int i = 0; i < 12; i++)
		fake_edge(BUTTON_LINE(2), i % 2 == 0, time += i < 8 ? MS(10) : MS(20));
	ck_assert_int_eq(strlen(events()), strlen("+C-C+C-C"));
}
END_TEST

START_TEST(a_long_debounce_for_worn_pads_hides_no_notch)
{
	usec_t time;

	wire(&settings.button[BUTTON(CONTROL_NOTCH)], 2, "the notch");
	settings.timing = (struct contact_timing){ MS(50), MS(200) };
	switch_on();
	time = clock_now();
	for (int i = 0; i < 6; i++)
		fake_edge(BUTTON_LINE(2), i % 2 == 0, time += i % 2 ? MS(25) : MS(150));
	ck_assert_int_eq(strlen(events()), strlen("+N-N+N-N+N-N"));
}
END_TEST

RUN_TESTS(setup, the_coin_input_has_its_own_shortest_pulse,
	  edges_become_events_and_frames_become_levels,
	  a_held_line_costs_only_itself_and_comes_back,
	  a_chip_that_goes_is_missed_unasked_and_its_levels_return_with_it,
	  a_lost_button_is_released_and_each_cause_is_named,
	  the_level_makes_up_for_edges_that_the_kernel_dropped,
	  a_pin_that_is_still_being_handed_over_is_no_fault,
	  a_long_debounce_for_worn_pads_hides_no_notch)
