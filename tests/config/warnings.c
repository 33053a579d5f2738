/* Configs that are accepted, and will not do what their owner means. */
#include <string.h>

#include "tests/config/reader.h"

#define PAID "[controls]\ncoin = 20\n[classic]\nlives = 3\n[cabinet]\ncoins_per_game = 1\n"

static void expect_silence(const char *text)
{
	ck_assert(read_text(text));
	ck_assert_str_eq(remarks, "");
}

START_TEST(a_paid_game_that_cannot_be_lost)
{
	expect_warning("[cabinet]\ncoins_per_game = 1", "set [classic] lives");
	expect_silence(PAID "pad_starts = no\ngames = classic, practice");
}
END_TEST

START_TEST(pads_that_start_paid_games_and_nothing_that_starts_any)
{
	expect_warning(PAID, "set pad_starts = no");
	expect_silence(PAID "pad_starts = yes");
	expect_warning("[cabinet]\npad_starts = no\n[controls]\nstart = none",
		       "no button can start");
}
END_TEST

START_TEST(the_win_output_on_an_expander)
{
	expect_warning("[outputs]\nwin = mcp23017:0", "put win on a header pin");
	expect_silence("[outputs]\nstart_lamp = mcp23017:0");
}
END_TEST

START_TEST(pixels_that_cannot_be_timed)
{
	expect_warning("[pixels]\ndevice = /dev/spidev1.0", "SPI 1 has no DMA");
	expect_warning("[pixels]\ndevice = /dev/spidev0.0\nper_pad = 81", "per_pad = 80 or less");
	expect_silence("[pixels]\ndevice = /dev/spidev0.0\nper_pad = 80");
}
END_TEST

START_TEST(a_name_of_the_wrong_kind)
{
	expect_warning("[audio]\ndevice = GPIO18", "aplay -L");
	expect_warning("[audio]\ndevice = 1", "aplay -L");
	expect_warning("[audio]\ndevice = /dev/snd/pcmC0D0p", "aplay -L");
	expect_warning("[pad 1]\nbutton = /dev/input/js0:0", "is a path");
	expect_warning("[pixels]\ndevice = GPIO18", "write /dev/spidev0.0");
}
END_TEST

START_TEST(settings_that_lack_their_other_half)
{
	expect_warning("[cabinet]\ncoins_per_game = 1", "set [controls] coin");
	expect_warning("[outputs]\nwin_hold = until-reset", "set [controls] reset");
	expect_silence("[outputs]\nwin_hold = until-reset\n[controls]\nreset = 20");
	expect_warning("[buttons]\ndebounce = 500ms\nstuck = 400ms", "every press");
	expect_silence("[buttons]\ndebounce = 500ms\nstuck = off");
}
END_TEST

START_TEST(a_sound_hat_that_takes_a_configured_pin)
{
	expect_warning("[audio]\ndevice = plughw:CARD=sndrpihifiberry",
		       "GPIO16; give [controls] start");
	expect_warning("[audio]\ndevice = plughw:CARD=sndrpihifiberry",
		       "GPIO26; give [controls] strict");
	expect_silence("[audio]\ndevice = plughw:CARD=sndrpihifiberry\n[controls]\nstart = "
		       "4\nstrict = none");
	expect_warning("[audio]\ndevice = plughw:CARD=DigiAMP", "GPIO22; give pad 1's lamp");
}
END_TEST

START_TEST(outputs_that_nothing_will_ever_drive)
{
	expect_warning("[outputs]\ncoin_accept = 9", "set [cabinet] coins_per_game");
	expect_warning(PAID "games = extend\n[tickets]\nmotor = 18\nnotch = 19\nper_win = 1",
		       "none of the games pays");
	expect_warning("[cabinet]\ngames = extend, elimination\n[outputs]\nwin = 18", "only Solve");
	expect_silence("[cabinet]\ngames = extend, classic\n[outputs]\nwin = 18");
}
END_TEST

START_TEST(a_hotspot_with_no_secret_is_told_apart_from_a_mistake_beside_the_secret)
{
	expect_warning("[hotspot]\npassword = 12345678", "will only watch");
	ck_assert(!read_text(
		"[hotspot]\npassword = 12345678\n[web]\nadmin_secret = 87654321\nx = 1"));
	ck_assert_ptr_null(strstr(remarks, "will only watch"));
}
END_TEST

RUN_TESTS(NULL, a_hotspot_with_no_secret_is_told_apart_from_a_mistake_beside_the_secret,
	  a_paid_game_that_cannot_be_lost, pads_that_start_paid_games_and_nothing_that_starts_any,
	  the_win_output_on_an_expander, pixels_that_cannot_be_timed, a_name_of_the_wrong_kind,
	  settings_that_lack_their_other_half, a_sound_hat_that_takes_a_configured_pin,
	  outputs_that_nothing_will_ever_drive)
