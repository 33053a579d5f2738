#include "tests/daemon/reader.h"

START_TEST(a_pin_has_six_spellings)
{
	static const char *const forms[] = { "GPIO4", "bcm4", "4", "PIN7", "Board 7", "J8:7" };
	char text[64];

	for (int i = 0; i < LENGTH(forms); i++) {
		snprintf(text, sizeof(text), "[controls]\nstart = %s", forms[i]);
		expect_setting(text, "start = GPIO4 ; header pin 7");
	}
}
END_TEST

START_TEST(polarity_and_pull)
{
	expect_setting("[controls]\nstart = 4 pull-up active-low", "start = GPIO4 ; header pin 7");
	expect_setting("[controls]\nstart = 4 active-high",
		       "start = GPIO4 active-high pull-down ; header pin 7");
	expect_setting("[controls]\nstart = 4 active-high pull-up",
		       "start = GPIO4 active-high pull-up ; header pin 7");
	expect_setting("[controls]\nstart = 4 NO_PULL", "start = GPIO4 no-pull ; header pin 7");
	expect_setting("[pad 1]\nlamp = 4 active-low", "lamp = GPIO4 active-low ; header pin 7");
	expect_error("[pad 1]\nlamp = 4 inverted", "'inverted' cannot follow a pin");
	expect_error("[pad 1]\nlamp = 4 active-low active-high", "two polarities");
}
END_TEST

/* Field case 3 */
START_TEST(positions_power_pins_and_pins_used_twice)
{
	expect_setting("[controls]\nstart = 11", "start = GPIO11 ; header pin 23");
	expect_error("[controls]\nstart = 38", "for header pin 38 write PIN38");
	expect_error("[controls]\nstart = PIN2", "header pin 2 is 5 V");
	expect_error("[controls]\nstart = PIN39", "header pin 39 is ground");
	expect_error("[pad 1]\nbutton = 4\n[controls]\nstart = PIN7",
		     "f:4: GPIO4 is already pad 1's button, on line 2; choose another pin for "
		     "[controls] start");
}
END_TEST

START_TEST(a_named_pin_displaces_a_default)
{
	expect_warning("[pad 1]\nlamp = 16",
		       "[controls] start, which has it by default, is unwired");
	ck_assert(!(config.rules.wired & BIT(CONTROL_START)));
	expect_setting("[controls]\nreset = 22", "lamp = none");
	expect_setting("[controls]\nreset = 27", "driver = none");
	ck_assert(!config.board.display.pin[DISPLAY_CLOCK].wired);
	expect_error("[controls]\nreset = 5", "already pad 1's button");
	expect_error("[cabinet]\npads = 5", "f:2: pad 5 has no button");
	expect_error("[display]\nclock = none", "the tm1637 display needs clock");
}
END_TEST

START_TEST(what_is_not_in_use_claims_no_pin)
{
	ck_assert(read_text("[cabinet]\npads = 3\n[display]\ndriver = none\n[controls]\nstart = "
			    "13\nreset = 17"));
	ck_assert_str_eq(remarks, "");
}
END_TEST

START_TEST(the_sheet_puts_each_use_beside_its_pin)
{
	read_text("[pad 1]\nlamp = 4 active-low");
	ck_assert_ptr_nonnull(strstr(printed(config_print_wiring),
				     "pad 1's lamp (low)  GPIO4 |  7  8 | GPIO14\n"));
	ck_assert_ptr_nonnull(strstr(printed(config_print_wiring), "display VCC  3.3 V |  1  2 |"));
	ck_assert_ptr_nonnull(
		strstr(printed(config_print_wiring), "| 35 36 | GPIO16 [controls] start\n"));
}
END_TEST

RUN_TESTS(NULL, a_pin_has_six_spellings, polarity_and_pull,
	  positions_power_pins_and_pins_used_twice, a_named_pin_displaces_a_default,
	  what_is_not_in_use_claims_no_pin, the_sheet_puts_each_use_beside_its_pin)
