/* A value means what its owner meant, or is refused with the cause. */
#include "tests/config/reader.h"

#define UNCLEAR "could be part of the value, or begin a comment"

static const char *line_in(const char *section, const char *key, const char *value)
{
	static char text[512];

	snprintf(text, sizeof(text), "[%s]\n%s = %s", section, key, value);
	return text;
}

static void expect_password(const char *written, const char *meant)
{
	ck_assert_msg(read_text(line_in("mqtt", "password", written)), "%s: %s", written, remarks);
	ck_assert_str_eq(config.mqtt.password, meant);
}

START_TEST(a_list_may_have_semicolons_between_its_items)
{
	static const char *const same[] = {
		"3;1;4;2",
		"3; 1; 4; 2",
		"3;1;4;2;",
		"3;1;4;2 ; the answer",
		"\"3 ; 1 ; 4 ; 2\"",
		"3,1;4,2",
		"3,1,4,2 ;short",
		"3 1 4 2 ; 4 steps",
		"3, 1, 4, 2 ; 2, 4, 1, 3",
		"3 1 4 2 # easy",
	};

	for (int i = 0; i < LENGTH(same); i++)
		expect_setting(line_in("classic", "sequence", same[i]), "sequence = 3, 1, 4, 2");
	expect_setting("[cabinet]\ngames = classic;extend", "games = classic, extend");
	expect_setting("[cabinet]\ngames = classic ; practice, extend", "games = classic");
	expect_setting("[hours]\nopen = 09:00-12:00; 13:00-17:00",
		       "open = 09:00-12:00, 13:00-17:00");
	expect_setting("[outputs]\nalways_on = GPIO4;GPIO7",
		       "always_on = GPIO4, GPIO7 ; header pins 7, 26");
	expect_setting("[classic]\nsteps = 8;short", "steps = 8");
	expect_setting("[classic]\nsequence = random ;3 was too easy", "sequence = random");
}
END_TEST

START_TEST(a_mistyped_list_is_never_cut_short)
{
	static const char *const bad[] = {
		"3 ; 1 ; 4 ; 2", "3#1#4#2", "3,1;short", "3;l;4;2", "3; l; 4; 2",
		"3;1;4;z",	 "3;;1;4",  "3; 17",	 "3;1x",    "3-1-4-2",
		"3142",		 "3.1.4.2", "3 ;1",
	};

	for (int i = 0; i < LENGTH(bad); i++)
		expect_error(line_in("classic", "sequence", bad[i]), "f:2: ");
	expect_error("[cabinet]\ngames = classic;extnd", "'extnd' is not known");
	expect_error("[outputs]\nwin = GPIO4;active-low", "is not a pin");
	expect_error("[mqtt]\nbroker = host;1884", "not a broker's address");
	expect_error("[hours]\nopen = 9am-12pm ; 1pm-5pm", UNCLEAR);
}
END_TEST

START_TEST(a_secret_is_whole_or_refused)
{
	static const char *const whole[] = {
		"Escape2026#room!", "a;b;c", "#first", "last#", "it's", "a=b:c"
	};
	static const char *const unclear[] = { "Room #1",      "Room # 1", "C# major",
					       "open ;sesame", "Room  #1", "a\t#b" };

	for (int i = 0; i < LENGTH(whole); i++)
		expect_password(whole[i], whole[i]);
	for (int i = 0; i < LENGTH(unclear); i++)
		expect_error(line_in("mqtt", "password", unclear[i]), UNCLEAR);
	expect_password("a#b ; the broker's", "a#b");
	expect_password("a#b\t# comment", "a#b");
	expect_password("\" Room #1 \";comment", " Room #1 ");
	expect_error("[mqtt]\npassword = \"a\";b\"", "either of two quotation marks");
	expect_error("[mqtt]\npassword = \"a ; b", "no closing quotation mark");
	expect_error("[web]\nsecret = \"long enough \"", "a space at its start or end");
	expect_error("[web]\non_won = http://host/a#b", "write %23");
	expect_setting("[sounds]\nwin = /a#1.wav ; fanfare", "win = \"/a#1.wav\"");
	expect_setting("[audio]\ndevice = hw:CARD=Device;usb", "device = hw:CARD=Device");
}
END_TEST

START_TEST(an_ordinary_line_may_end_in_a_comment)
{
	expect_setting("[classic]\nsteps = 12 # shorter", "steps = 12");
	expect_setting("[classic]\nsteps = 8 ;short", "steps = 8");
	expect_setting("[audio]\nvolume = 55%; quiet", "volume = 55%");
	expect_setting("[pad 1]\ncolor = #00c040 #green", "color = #00c040");
	expect_setting("[outputs]\nwin = GPIO4; the lock", "win = GPIO4 ; header pin 7");
	expect_setting("[cabinet]\nname = Hall   ; 2nd floor", "name = Hall");
	expect_setting("[hours]\nopen = 09:00-17:00 ; 7 days a week", "open = 09:00-17:00");
}
END_TEST

START_TEST(a_comment_is_read_the_same_whatever_its_words_and_its_spaces)
{
	static const char *const gaps[] = { " ", "  ", "\t", "\u00a0" };
	char value[32];

	for (int i = 0; i < LENGTH(gaps); i++) {
		snprintf(value, sizeof(value), "Room%s#1", gaps[i]);
		expect_error(line_in("cabinet", "name", value), UNCLEAR);
		snprintf(value, sizeof(value), "classic%s; span", gaps[i]);
		expect_setting(line_in("cabinet", "games", value), "games = classic");
	}
	expect_error("[cabinet]\ngames = classic;spam", "'spam' is not known");
	expect_error("[cabinet]\ngames = classic;whatever", "'whatever' is not known");
}
END_TEST

START_TEST(hours_by_the_12_hour_clock_need_am_or_pm)
{
	expect_error("[hours]\nopen = 9:00-5:00", "write 09:00-17:00, or 9:00am-5:00am if");
	expect_error("[hours]\nopen = 09:00-05:00", "write 09:00-17:00, or");
	expect_error("[hours]\nopen = 1:00-5:30", "write 13:00-17:30, or 1:00am-5:30am if");
	expect_error("[hours]\nopen = 09:00-12:00, 01:00-05:00", "write 13:00-17:00, or");
	expect_error("[hours]\nfriday = 17:00-12:00", "write 17:00-24:00, or 5:00pm-12:00pm if");
	expect_error("[hours]\nopen = 1:00-5pm", "is not opening hours");
	expect_setting("[hours]\nopen = 9:00am-5:00am", "open = 9:00am-5:00am");
	expect_setting("[hours]\nopen = 9 a.m. to 5.30 PM", "open = 09:00-17:30");
	expect_setting("[hours]\nopen = 12pm\u201412am", "open = 12:00-24:00");
	expect_setting("[hours]\nopen = 17:00-02:00", "open = 17:00-02:00");
	expect_setting("[hours]\nopen = 13:00-02:00", "open = 13:00-02:00");
	expect_setting("[hours]\nopen = 9:00-0:00", "open = 09:00-00:00");
	expect_setting("[hours]\nopen = 01:00-05:00", "open = 01:00-05:00");
}
END_TEST

START_TEST(other_values_that_probably_mean_something_else)
{
	expect_error("[web]\nsecret = off", "write none");
	expect_setting("[audio]\ndevice = Off", "device = none");
	expect_error("[classic]\nsequence = 12", "one pad or two");
}
END_TEST

START_TEST(a_stored_config_is_not_refused_for_a_likely_mistake)
{
	static const char text[] = "[hours]\nopen = 09:00-05:00\n";

	ck_assert(config_parse(&config, text, strlen(text),
			       &(struct diagnostics){ .file = "f", .stored = true }));
	ck_assert_int_eq(config.rules.hours.usual.span[0].to, 300);
	ck_assert(!read_text(text));
}
END_TEST

START_TEST(names_and_secrets_are_literal)
{
	expect_password("Ann\u2019s-room", "Ann\u2019s-room");
	expect_password("\u201cAnn\u2019s \u2013 room\u201d", "Ann\u2019s \u2013 room");
	expect_password("\"a\u201d ; b\"", "a\u201d ; b");
	expect_password("\u00a0\u200bpasted\u200e\u00a0", "pasted");
	expect_error("[mqtt]\npassword = two\u00a0words", "a special space");
	expect_error("[mqtt]\npassword = soft\u00adhyphen", "an invisible character");
	expect_error("[mqtt]\npassword = two\twords", "holds a tab");
	expect_setting("[sounds]\nwin = \"/Ann\u2019s 9\u202fAM.wav\"",
		       "win = /Ann\u2019s 9\u202fAM.wav");
}
END_TEST

START_TEST(every_short_name_is_printed_so_that_it_reads_the_same)
{
	static const char *const parts[] = {
		"", "a", " ", ";", "#", "\"", "'", "\u201d", "\u00a0"
	};
	const int count = LENGTH(parts);
	int accepted = 0;

	for (int i = 0; i < count * count * count; i++) {
		char value[32], name[sizeof(config.pad_name[0])];

		snprintf(value, sizeof(value), "'%s%s%s'", parts[i % count],
			 parts[i / count % count], parts[i / count / count]);
		if (!read_text(line_in("pad 1", "name", value)))
			continue;
		accepted++;
		strcpy(name, config.pad_name[0]);
		ck_assert_msg(read_text(printed(config_print)), "%s: %s", value, remarks);
		ck_assert_str_eq(config.pad_name[0], name);
	}
	ck_assert_int_gt(accepted, 600);
}
END_TEST

START_TEST(pasted_text_keeps_its_lines_and_its_words)
{
	static const char *const breaks[] = { "\v", "\f", "\xc2\x85", "\u2028", "\u2029" };

	for (int i = 0; i < LENGTH(breaks); i++) {
		char text[64];

		snprintf(text, sizeof(text), "[classic]\n; a comment%ssteps = 3", breaks[i]);
		expect_setting(text, "steps = 3");
	}
	expect_setting("\u2003[outputs\u200e]\nwin\u2011hold\u3000=\u2002until\u2013reset",
		       "win_hold = until-reset");
	expect_setting("[classic]\nsequence = 1,\u20072\t3", "sequence = 1, 2, 3");
	expect_error("[mqtt]\nuser = ann commands = yes", "another setting seems to follow user");
}
END_TEST

START_TEST(a_move_is_suggested_only_if_the_value_is_valid_there)
{
	expect_error("[sounds]\nhint = a.wav", "unknown key 'hint'; this section has start,");
	expect_error("[sounds]\nhint = GPIO4", "move it under [controls]");
	expect_error("[controls]\nwin = a.wav", "move it under [sounds]");
	expect_error("[controls]\nwin = GPIO4", "move it under [outputs]");
	expect_error("[outputs]\nloss = GPIO4", "this section has strict_lamp,");
	expect_error("attract = a.wav", "put a line such as [sounds]");
}
END_TEST

START_TEST(the_manuals_secret_is_refused)
{
	expect_error("[web]\nlisten = 127.0.0.1:80\nsecret = choose-your-own",
		     "example from the manual");
	ck_assert_str_eq(config.web.listen.host, "");
}
END_TEST

START_TEST(no_message_shows_a_sequence)
{
	static const char *const texts[] = {
		"[classic]\nsequence = 7-8-7-8",
		"[practice]\nsequence = 7878",
		"[classic]\nsequence = 1, 7, 1",
		"[classic]\nsequence 7:8:7",
		"[classic]\nanswer is 7:8:7",
		"[classic]\nsteps = 3 sequence=7,8,7",
		"[classic]\nstrict = yes sequence: 7,8,7",
		"[cabinet]\nsequence = 7,8,7",
	};

	for (int i = 0; i < LENGTH(texts); i++) {
		expect_error(texts[i], "f:2: ");
		ck_assert_msg(!strpbrk(remarks, "78"), "%s gave: %s", texts[i], remarks);
	}
}
END_TEST

START_TEST(a_name_that_is_only_shown_takes_the_ordinary_characters_of_any_script)
{
	/* A joined emoji, Persian with its non-joiner, and French with its no-break space */
	static const char *const names[] = { "Lab \U0001f469\u200d\U0001f52c",
					     "\u0645\u06cc\u200c\u0631\u0648", "Jeu\u00a0!" };

	for (int i = 0; i < LENGTH(names); i++) {
		ck_assert_msg(read_text(line_in("cabinet", "name", names[i])), "%s", remarks);
		ck_assert_str_eq(config.name, names[i]);
	}
}
END_TEST

START_TEST(none_switches_off_whatever_off_does)
{
	expect_setting("[mqtt]\nbroker = none", "broker = off");
	expect_setting("[mqtt]\nbroker = No", "broker = off");
	expect_setting("[mqtt]\nbroker = none:1883", "broker = none:1883");
	expect_setting("[web]\nlisten = none", "listen = off");
	expect_setting("[cabinet]\nattract = none", "attract = off");
}
END_TEST

START_TEST(a_list_of_durations_may_have_decimal_commas)
{
	expect_setting("[classic]\nspeed_up_at = none\nnote_length = 0,6s", "note_length = 600ms");
	expect_setting("[classic]\nspeed_up_at = 5\nnote_length = 1,5 s,0,8s",
		       "note_length = 1500ms, 800ms");
	expect_error("[classic]\nnote_length = 600,480ms", "the comma in");
	expect_error("[classic]\nnote_length = 600,480,380ms", "600 needs a unit");
}
END_TEST

START_TEST(an_unknown_key_is_named_unless_it_may_be_a_secret)
{
	expect_error("[classic]\ndifficulty = easy", "unknown key 'difficulty'");
	expect_error("[code]\nanswers=1,2", "unknown key 'answers'");
	expect_error("[web]\nport = 80", "unknown key 'port'");
	expect_error("[web]\nsesame:open", "unknown key; this section");
	expect_error("[mqtt]\nhunter22 = x", "unknown key; this section");
}
END_TEST

RUN_TESTS(NULL, an_ordinary_line_may_end_in_a_comment,
	  a_comment_is_read_the_same_whatever_its_words_and_its_spaces,
	  a_list_may_have_semicolons_between_its_items, a_mistyped_list_is_never_cut_short,
	  a_secret_is_whole_or_refused, hours_by_the_12_hour_clock_need_am_or_pm,
	  other_values_that_probably_mean_something_else,
	  a_stored_config_is_not_refused_for_a_likely_mistake, names_and_secrets_are_literal,
	  every_short_name_is_printed_so_that_it_reads_the_same,
	  pasted_text_keeps_its_lines_and_its_words,
	  a_move_is_suggested_only_if_the_value_is_valid_there, the_manuals_secret_is_refused,
	  no_message_shows_a_sequence,
	  a_name_that_is_only_shown_takes_the_ordinary_characters_of_any_script,
	  none_switches_off_whatever_off_does, a_list_of_durations_may_have_decimal_commas,
	  an_unknown_key_is_named_unless_it_may_be_a_secret)
