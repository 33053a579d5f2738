#include "tests/config/reader.h"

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
		       "[controls] start loses its default pin and is unwired");
	ck_assert(!(config.rules.wired & BIT(CONTROL_START)));
	expect_setting("[controls]\nreset = 22", "lamp = none");
	expect_setting("[controls]\nreset = 27", "driver = none");
	ck_assert(!config.board.display.pin[DISPLAY_CLOCK].wired);
	expect_error("[controls]\nreset = 5", "already pad 1's button");
	expect_error("[cabinet]\npads = 5", "f:2: pad 5 has no button");
	expect_error("[display]\nclock = none", "the tm1637 display needs clock");
}
END_TEST

START_TEST(what_is_not_in_use_takes_no_pin)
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

START_TEST(the_sheet_does_not_send_a_normally_closed_switch_to_the_wrong_rail)
{
	read_text("[pad 1]\nbutton = 5 active-high pull-up\n[pad 2]\nbutton = 6 pull-down");
	ck_assert_ptr_nonnull(strstr(printed(config_print_wiring), "pad 1's button (NC)  GPIO5"));
	ck_assert_ptr_nonnull(strstr(printed(config_print_wiring), "2's button (high NC)  GPIO6"));
}
END_TEST

START_TEST(the_sheet_shows_a_driver_for_coin_accept)
{
	read_text("[outputs]\ncoin_accept = 9");
	ck_assert_ptr_nonnull(
		strstr(printed(config_print_wiring), "GPIO9 -- IN (ULN2803) OUT -- inhibit input"));
	read_text("[outputs]\ncoin_accept = 7 active-low");
	ck_assert_ptr_nonnull(strstr(printed(config_print_wiring), "optocoupler's LED -- GPIO7"));
	read_text("");
	ck_assert_ptr_null(strstr(printed(config_print_wiring), "inhibit"));
}
END_TEST

START_TEST(each_display_takes_its_own_pins)
{
	expect_setting("[display]\ndriver = ht16k33\naddress = 0x71", "clock = none");
	expect_setting("[display]\ndriver = MAX7219\nload = 4", "digits = 8");
	expect_setting("[display]\ndriver = 74hc595\nload = 4\ncommon = anode", "digits = 2");
	expect_error("[display]\ndriver = max7219", "the max7219 display needs load");
	expect_error("[display]\ndriver = ht16k33\naddress = 70", "from 0x70 to 0x77");
	expect_error("[display]\ndriver = segments\ndigit1 = 4,7,8,9,10,11,17", "needs digit2");
	expect_error("[display]\ndriver = segments\ndigit1 = 4,7,8,9,10,11,17\ndigit2 = 18,19",
		     "digit2 has too few pins; write seven");
	expect_error("[display]\ndriver = segments\ndigit1 = 4,7,8,9,10,11,17\n"
		     "digit2 = 18,19,20,21,27,x:1,7",
		     "GPIO7 is already [display] digit1 b");
}
END_TEST

START_TEST(pixels_replace_the_default_lamps)
{
	expect_setting("[pixels]\ndevice = /dev/spidev0.0\n[controls]\nreset = 22", "lamp = none");
	ck_assert_str_eq(remarks, "");
	expect_setting("[pixels]\ndevice = /dev/spidev0.0\n[pad 2]\nlamp = 23",
		       "lamp = GPIO23 ; header pin 16");
	expect_error("[pixels]\ndevice = /dev/spidev0.0\nper_pad = 112", "per_pad = 111 or less");
}
END_TEST

START_TEST(the_pins_of_a_bus_in_use_are_refused)
{
	expect_error("[display]\ndriver = ht16k33\n[controls]\nreset = 3",
		     "f:4: GPIO3 is I2C 1 SCL, which line 2 needs; choose another pin for "
		     "[controls] reset");
	expect_error("[pad 1]\nlamp = 1-0020:0\nbutton = 2", "I2C 1 SDA, which line 2");
	expect_error("[pad 1]\nlamp = mcp23017:0\nbutton = 2", "I2C 1 SDA");
	expect_error("[pixels]\ndevice = /dev/spidev0.0\n[pad 1]\nbutton = 8", "SPI 0 CE0");
	expect_error("[audio]\ndevice = plughw:CARD=sndrpihifiberry\n[pad 1]\nlamp = 18", "I2S");
	expect_warning("[audio]\ndevice = plughw:CARD=sndrpigooglevoi", "[controls] start");
	expect_setting("[display]\ndriver = ht16k33\nbus = 11\n[controls]\nreset = 3", "bus = 11");
	ck_assert_str_eq(remarks, "");
}
END_TEST

static const char *with_card(const char *card, int gpio)
{
	static char text[128];

	snprintf(text, sizeof(text),
		 "[audio]\ndevice = plughw:CARD=%s,DEV=0\n[controls]\nreset = %d", card, gpio);
	return text;
}

START_TEST(the_pins_of_common_sound_hats_are_known)
{
	static const char *const cards[] = { "wm8960soundcard", "seeed2micvoicec", "Zero",
					     "IQaudIOCODEC",	"DigiAMP",	   "RPiDAC",
					     "sndrpijustboomd", "audioinjectorpi" };

	for (int i = 0; i < LENGTH(cards); i++) {
		expect_error(with_card(cards[i], 19), "GPIO19 is I2S LRCLK");
		expect_error(with_card(cards[i], 3), "GPIO3 is I2C 1 SCL");
	}
	expect_error(with_card("BossDAC", 4), "give [pad 2] another button");
	/* Other cards share these names, and do not use the pins. */
	expect_warning(with_card("DAC", 19), "DAC+ or DAC Pro, its I2C or I2S bus uses GPIO19");
	expect_warning(with_card("Pro", 3), "uses GPIO3");
	expect_warning(with_card("sndrpihifiberry", 3), "DAC+, its I2C bus uses GPIO3");
	ck_assert(read_text(with_card("MAX98357A", 3)));
	ck_assert_str_eq(remarks, "");
	ck_assert(read_text(with_card("Device", 19)));
	ck_assert_str_eq(remarks, "");
}
END_TEST

START_TEST(a_last_good_config_keeps_a_pin_of_its_sound_hat)
{
	const char *text = with_card("wm8960soundcard", 19);

	ck_assert(config_parse(&config, text, strlen(text),
			       &(struct diagnostics){ .file = "last-good.ini", .stored = true }));
	ck_assert_int_eq(config.board.button[BUTTON(CONTROL_RESET)].line, 19);
}
END_TEST

START_TEST(risky_pins_get_a_warning)
{
	expect_warning("[controls]\nreset = 0", "ID chip");
	expect_warning("[controls]\nreset = PIN8", "GPIO14 (header pin 8) belongs to the serial");
	expect_warning("[pad 1]\nlamp = 2", "fixed pull-up");
}
END_TEST

START_TEST(a_card_number_gets_a_warning)
{
	expect_warning("[audio]\ndevice = hw:1", "card numbers can change");
	expect_warning("[audio]\ndevice = plughw:CARD=0,DEV=0", "card numbers can change");
	expect_setting("[audio]\ndevice = hw:Device,0", "device = hw:Device,0");
	ck_assert_str_eq(remarks, "");
}
END_TEST

START_TEST(the_sheet_shows_buses_and_power)
{
	static const char *const lines[] = { "I2C 1 SDA  GPIO2 |  3",
					     "pixels DIN GPIO10 | 19",
					     "5 V    display VCC",
					     "expander VCC  3.3 V",
					     "pixels GND",
					     "1-0020:3             pad 1's lamp" };

	ck_assert(read_text("[display]\ndriver = max7219\nload = 4\n[pad 1]\nlamp = 1-0020:3\n"
			    "[pixels]\ndevice = /dev/spidev0.0"));
	for (int i = 0; i < LENGTH(lines); i++)
		ck_assert_msg(strstr(printed(config_print_wiring), lines[i]), "no %s", lines[i]);
}
END_TEST

START_TEST(a_relay_that_would_be_on_during_boot_gets_a_better_pin)
{
	expect_warning("[outputs]\nwin = GPIO4", "GPIO4 is high at power-up, so the win output "
						 "would be active during each boot; use GPIO20");
	expect_warning("[outputs]\nwin = GPIO20 active-low", "; use GPIO4");
	expect_warning("[outputs]\nwin = 20 active-low\n[controls]\nreset = 4\n[pixels]\ndevice = "
		       "/dev/spidev0.0",
		       "free one of GPIO4 to GPIO8");
	expect_setting("[outputs]\nwin = GPIO4 active-low", "win_hold = 2s");
	ck_assert_str_eq(remarks, "");
}
END_TEST

RUN_TESTS(NULL, a_last_good_config_keeps_a_pin_of_its_sound_hat,
	  the_sheet_shows_a_driver_for_coin_accept,
	  the_sheet_does_not_send_a_normally_closed_switch_to_the_wrong_rail,
	  the_pins_of_common_sound_hats_are_known, a_pin_has_six_spellings, polarity_and_pull,
	  positions_power_pins_and_pins_used_twice, a_named_pin_displaces_a_default,
	  what_is_not_in_use_takes_no_pin, the_sheet_puts_each_use_beside_its_pin,
	  each_display_takes_its_own_pins, pixels_replace_the_default_lamps,
	  the_pins_of_a_bus_in_use_are_refused, risky_pins_get_a_warning,
	  a_card_number_gets_a_warning, the_sheet_shows_buses_and_power,
	  a_relay_that_would_be_on_during_boot_gets_a_better_pin)
