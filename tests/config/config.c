/* Keys and their values. The ways a file can be saved are in test_config_forms.py. */
#include "config/schema/keys.h"
#include "tests/config/reader.h"

START_TEST(an_empty_file_is_the_defaults_and_every_default_parses)
{
	expect_setting("", "note_length = 600ms, 480ms, 380ms, 280ms");
	ck_assert_str_eq(remarks, "");
	ck_assert(config.rules.pads == 4 && config.rules.pitch[3] == 209 &&
		  config.board.timing.glitch == MS(5));
	FOR_EACH_KEY(key) {
		for (int pad = 0; pad < (key_of_pad(key) ? MAX_PADS : 1); pad++)
			ck_assert_msg(key_reset(key, &config, pad), "%s", key->name);
	}
}
END_TEST

START_TEST(values_may_be_spelled_in_many_ways)
{
	expect_setting("[cabinet]\nabandon = 0,5s", "abandon = 500ms");
	expect_setting("[cabinet]\nabandon = 2.5 MIN", "abandon = 150s");
	expect_setting("[cabinet]\nabandon = 0", "abandon = off");
	expect_setting("[cabinet]\nseed = 0", "seed = 0");
	expect_setting("[buttons]\nglitch = off", "glitch = 0");
	expect_setting("[buttons]\nglitch: .5ms", "glitch = 500us");
	expect_setting("[ Pad_2 ]\npitch = 440 hz", "pitch = 440Hz");
	expect_setting("[pad 1]\ncolour = #FF8000 # orange", "color = #ff8000");
	expect_setting("[pad 1]\ncolor = #0000ff", "color = blue");
	expect_setting("[classic]\nFirst-Round = '3'", "first_round = 3");
	expect_setting("[classic]\nstrict = ON;comment", "strict = yes");
	expect_setting("[audio]\ndevice = NONE", "device = none");
}
END_TEST

START_TEST(text_stays_text)
{
	expect_setting("[pad 1]\nname = \"No #1 ; $(x) %s\" ; real comment",
		       "name = \"No #1 ; $(x) %s\"");
	expect_setting("[pad 1]\nname = Ann's \"pad\"", "name = Ann's \"pad\"");
	expect_error("[pad 1]\nname = a\033[2Jb", "f:2: the line holds a control character");

	struct diagnostics diagnostics = { .file = "a\033[2J\n.ini" };

	config_parse(&config, "x", 1, &diagnostics);
	ck_assert_ptr_nonnull(strstr(diagnostics.first, "a?[2J?.ini:1:"));
}
END_TEST

START_TEST(bad_values_name_the_cause_and_the_fix)
{
	expect_error("[cabinet]\nabandon = 30", "f:2: 30 needs a unit; write one, such as 30s");
	expect_error("[cabinet]\nabandon = 1,500ms", "thousands or decimals");
	expect_error("[cabinet]\nabandon = -5s", "not a duration");
	expect_error("[cabinet]\nabandon = 99999999999999999999999min", "out of range");
	expect_error("[audio]\nvolume = 101", "volume runs from 0 to 100");
	expect_error("[classic]\nsteps = 4294967297", "steps runs from 1 to 99");
	expect_error("[classic]\nlives = many", ", or unlimited");
	expect_error("[classic]\nsteps =", "has no value");
	expect_error("[classic]\nstrict = maybe", "neither yes nor no");
	expect_error("[pad 1]\ncolor = #12345", "not a colour");
	expect_error("[display]\ndriver = lcd", "write one of none, tm1637");
}
END_TEST

START_TEST(unknown_names_get_a_suggestion)
{
	expect_error("[classic]\ntimout = 3s", "did you mean 'timeout'?");
	expect_error("[clasic]\nsteps = 3\nstrict = no",
		     "f:1: unknown section [clasic]; did you mean [classic]?");
	expect_error("[lights]", "unknown section");
	expect_error("[pad 17]", "[pad 1] to [pad 16]");
	expect_error("[cabinet]\nvolume = 3", "move it under [audio]");
	expect_error("volume = 3", "f:1: 'volume' needs a section; put a line such as [audio]");
	expect_error("[classic]\ngap = 1s\n[classic]\nGAP = 2s",
		     "f:4: 'gap' is already set on line 2");
	expect_error("[classic]\nstrict", "f:2: the line is not a setting");
	expect_error("[classic\nsteps = 3", "not a section line");
}
END_TEST

START_TEST(every_error_is_reported)
{
	ck_assert(!read_text("[classic]\nsteps = 0\njunk\nmore junk\ngap = x\n"));
	ck_assert(strstr(remarks, "f:2:") && strstr(remarks, "f:3:") && strstr(remarks, "f:4:") &&
		  strstr(remarks, "f:5:"));
}
END_TEST

START_TEST(keys_that_depend_on_each_other)
{
	expect_setting("[classic]\nsequence = 1,3, 2", "steps = 3");
	expect_setting("[classic]\nspeed_up_at = none", "note_length = 600ms");
	expect_error("[classic]\nsequence = 1, 2\nsteps = 3", "f:3: the sequence has 2 steps");
	expect_error("[classic]\nsequence = 1, 5", "does not have; write 1 to 4");
	expect_error("[classic]\nspeed_up_at = 6, 14", "one more length than rounds");
	expect_error("[classic]\nspeed_up_at = 9, 5, 13", "rising order");
	expect_error("[classic]\nfirst_round = 21", "the game has 20 steps");
	expect_error("[cabinet]\ngames = grid", "f:2: grid needs 7 pads for its last level");
	expect_error("[cabinet]\ngames = practice, practice", "listed twice");
	expect_error("[grid]\nfirst_level = 8", "last_level is 7");
	expect_error("[practice]\nsequence = 9", "names a pad that the cabinet does not have");
	expect_error("[display]\ndigits = 8", "tm1637 drives at most 6");
	expect_warning("[pad 5]\nname = x", "[pad 5] is not used");
}
END_TEST

START_TEST(the_limits_are_1000_bytes_a_setting_and_64_kib_a_file)
{
	static char text[CONFIG_FILE_LIMIT + 2];
	char *end = stpcpy(text, "[classic]\nsequence=");

	end += sprintf(end, "1,%*s", 1000 - (int)strlen("sequence=1,"), "2");
	expect_setting(text, "steps = 2");
	strcpy(end, "2");
	expect_error(text, "1001 bytes long");

	memset(text, ';', CONFIG_FILE_LIMIT);
	ck_assert(read_text(text));
	text[CONFIG_FILE_LIMIT] = '\n';
	expect_error(text, "larger than 64 KiB");
}
END_TEST

START_TEST(lists_may_have_spaces_or_be_long_and_unknown_names_get_the_known_ones)
{
	char text[512], *end = stpcpy(text, "[classic]\nsequence = 1");

	expect_setting("[classic]\nsequence = 1 2  3, 4", "sequence = 1, 2, 3, 4");
	expect_setting("[classic]\nspeed_up_at = 3\nnote_length = 1 s 500 ms",
		       "note_length = 1s, 500ms");
	expect_setting("[cabinet]\ngames = classic extend", "games = classic, extend");
	for (int i = 1; i < 99; i++)
		end = stpcpy(end, ", 4");
	expect_setting(text, "steps = 99");
	expect_error("[buttons]\nfilter = 1",
		     "this section has glitch, debounce, coin_pulse, stuck");
	expect_error("[loudspeaker]", "the sections are cabinet, pad, controls, input,");
}
END_TEST

START_TEST(a_broker_with_an_authority_is_on_the_port_for_tls)
{
	expect_setting("[mqtt]\nbroker = b", "broker = b:1883");
	expect_setting("[mqtt]\nbroker = b\nca_file = /ca", "broker = mqtts://b:8883");
	expect_setting("[mqtt]\nbroker = b:1883\nca_file = /ca", "broker = mqtts://b:1883");
}
END_TEST

START_TEST(a_client_certificate_needs_its_key_and_turns_on_tls)
{
	expect_setting("[mqtt]\nbroker = b\ncert_file = /c\nkey_file = /k",
		       "broker = mqtts://b:8883");
	expect_error("[mqtt]\nbroker = b\ncert_file = /c",
		     "f:3: a client certificate needs its private key; set key_file");
	ck_assert_str_eq(config.mqtt.broker.host, "");
	expect_error("[mqtt]\nkey_file = /k\nbroker = b",
		     "f:2: a private key needs its client certificate; set cert_file");
	ck_assert_str_eq(config.mqtt.broker.host, "");
}
END_TEST

START_TEST(closed_days_may_be_written_in_many_ways_but_never_in_two_senses)
{
	expect_setting("[hours]\nclosed_on = Dec 25, Jan 1, 2027-08-02 to 2027-08-15",
		       "closed_on = Dec 25, Jan 1, 2027-08-02 to 2027-08-15");
	expect_setting("[hours]\nclosed_on = 25th december; 24 Dec \u2013 2 Jan, feb 29,",
		       "closed_on = Dec 25, Dec 24 to Jan 2, Feb 29");
	expect_setting("[hours]\nclosed_on = August 2nd, 2027 to 3 Aug 2027, May 1, 2 June",
		       "closed_on = 2027-08-02 to 2027-08-03, May 1, Jun 2");
	expect_error("[hours]\nclosed_on = Dec 25, 01/05", "'01/05' does not say which number");
	expect_error("[hours]\nclosed_on = 01-05-2027", "does not say which number");
	expect_error("[hours]\nclosed_on = Apr 31", "'Apr 31' is not a date");
	expect_error("[hours]\nclosed_on = Dec 24, 25", "'25' is not a date");
	expect_error("[hours]\nclosed_on = Dec 2027", "is not a date");
	expect_error("[hours]\nclosed_on = Aug 2 to 15 Aug 2027", "a year at only one end");
	expect_error("[hours]\nclosed_on = 2027-08-15 to 2027-08-02", "ends before it begins");
}
END_TEST

RUN_TESTS(NULL, an_empty_file_is_the_defaults_and_every_default_parses,
	  values_may_be_spelled_in_many_ways, text_stays_text,
	  bad_values_name_the_cause_and_the_fix, unknown_names_get_a_suggestion,
	  every_error_is_reported, keys_that_depend_on_each_other,
	  the_limits_are_1000_bytes_a_setting_and_64_kib_a_file,
	  lists_may_have_spaces_or_be_long_and_unknown_names_get_the_known_ones,
	  a_broker_with_an_authority_is_on_the_port_for_tls,
	  a_client_certificate_needs_its_key_and_turns_on_tls,
	  closed_days_may_be_written_in_many_ways_but_never_in_two_senses)
