/* The config's words for encoders, buzzers, displays, stages and tickets. */
#include "tests/config/reader.h"

#define PAD_1 "[pad 1]\nbutton = "

START_TEST(a_button_may_be_a_key_or_a_stick)
{
	expect_setting(PAD_1 "Input 2: btn_trigger", "button = input2:BTN_TRIGGER");
	expect_setting(PAD_1 "input1:ABS_HAT0Y-", "button = input1:ABS_HAT0Y-");
	expect_setting(PAD_1 "input1:0x12c", "button = input1:0x12c");
	expect_setting(PAD_1 "input1:3", "button = input1:3");
	ck_assert_str_eq(config.board.button[0].chip, "input1");
	expect_setting("[input 3]\ndevice = I-PAC", "[input 3]\ndevice = I-PAC");
	expect_setting(PAD_1 "input1:ABS_X-\n[pad 2]\nbutton = input1:ABS_X+",
		       "button = input1:ABS_X+");
}
END_TEST

START_TEST(what_is_no_key_is_refused)
{
	expect_error(PAD_1 "input1:ABS_X", "not a key or a stick direction");
	expect_error(PAD_1 "input1:KEY_Z+", "not a key or a stick direction");
	expect_error(PAD_1 "input1:KEY_Z active-high", "with nothing after it");
	expect_error(PAD_1 "input1:", "not a key or a stick direction");
	expect_error(PAD_1 "input5:KEY_Z", "input1 to input4");
	expect_error("[pad 1]\nlamp = input1:KEY_Z", "only buttons");
	expect_error("[input 5]\ndevice = x", "[input 1] to [input 4]");
	expect_error(PAD_1 "input1:KEY_Z\n[controls]\ncoin = input1:KEY_Z",
		     "input1:KEY_Z is already pad 1's button");
}
END_TEST

START_TEST(a_buzzer_and_always_on_take_their_pins)
{
	expect_error("[buzzer]\npin = GPIO5", "already pad 1's button");
	expect_error("[buzzer]\npin = mcp23017:1", "too slow for a buzzer");
	expect_error("[buzzer]\npin = 20\n[outputs]\nalways_on = 4, 20", "already [buzzer] pin");
	expect_error("[outputs]\nalways_on = 4, 7, 8, 9, 10", "at most 4");
	expect_setting("[outputs]\nalways_on = 4, PIN12 active-low",
		       "always_on = GPIO4, GPIO18 active-low ; header pins 7, 12");
	expect_warning("[audio]\ndevice = none\n[sounds]\nwin = /a.wav", "only a sound card");
}
END_TEST

START_TEST(an_order_names_each_digit_once_and_a_lone_digit_needs_seven_pins)
{
	expect_setting("[display]\norder = Reversed", "order = reversed");
	expect_setting("[display]\ndigits = 6\norder = 3,2,1,6,5,4", "order = 3, 2, 1, 6, 5, 4");
	expect_error("[display]\norder = 3,2,1,6,5,4", "there are 4 digits");
	expect_error("[display]\norder = 1, 2, 2, 4", "each once");
	expect_error("[display]\norder = backwards", "not a digit order");
	expect_setting("[display]\ndriver = segments\ndigits = 1\ndigit1 = 4,17,18,19,20,21,27",
		       "digit2 = none");
}
END_TEST

START_TEST(lengths_and_tickets_are_checked_against_their_neighbours)
{
	expect_setting("[classic]\nlengths = 3, 7, 5", "steps = 7");
	expect_setting("[classic]\nlengths = 1, 2\nsequence = 1, 2, 3", "steps = 2");
	expect_error("[classic]\nlengths = 3, 5\nsteps = 20", "remove steps");
	expect_error("[classic]\nlengths = 3, 5\nsequence = 1, 2, 3", "a round has 5");
	expect_error("[classic]\nlengths = 3, 5\nfirst_round = 3", "lengths has 2 rounds");
	expect_error("[classic]\nanswer = backwards", "forward, reverse");
	expect_error("[tickets]\nmotor = 20", "set [tickets] notch");
	expect_warning("[tickets]\nmotor = 20\nnotch = 21", "free play earns no tickets");
	expect_warning("[tickets]\nmotor = 4\nnotch = 21", "motor output would be active");
}
END_TEST

RUN_TESTS(NULL, lengths_and_tickets_are_checked_against_their_neighbours,
	  a_button_may_be_a_key_or_a_stick, what_is_no_key_is_refused,
	  a_buzzer_and_always_on_take_their_pins,
	  an_order_names_each_digit_once_and_a_lone_digit_needs_seven_pins)
