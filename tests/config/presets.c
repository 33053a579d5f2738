/* [preset NAME], and the rules that come of it. */
#include "config/schema/preset-section.h"
#include "tests/config/reader.h"

#define KIDS "[preset kids]\nclassic.steps = 6\n"

/* Returns a key's value under a preset, with that of a pad on top. */
static const char *value_of(int preset, int of_pad, const char *name)
{
	static struct config whole;
	static char text[256];
	const struct key *key = preset_key(name);
	FILE *out = fmemopen(text, sizeof(text), "w");

	whole.rules = *book.rules[preset][of_pad];
	key_print(key, key_field(key, &whole, 0), out);
	fclose(out);
	return text;
}

START_TEST(a_single_note_length_keeps_the_proportions_of_the_list_that_it_replaces)
{
	expect_setting("[classic]\nnote_length = 900ms",
		       "note_length = 900ms, 720ms, 570ms, 420ms");
	expect_setting("[classic]\nnote_length = 300ms\nspeed_up_at = 4",
		       "note_length = 300ms, 240ms");
	expect_setting("[classic]\nnote_length = 10ms", "note_length = 10ms, 10ms, 10ms, 10ms");
	expect_error("[classic]\nnote_length = 1s\nspeed_up_at = 2, 3, 4, 5", "one more length");
	ck_assert(read_text("[classic]\nspeed_up_at = 3\nnote_length = 400ms, 100ms\n"
			    "[preset slow]\nclassic.note_length = 1s"));
	ck_assert_str_eq(value_of(1, 0, "classic.note_length"), "1s, 250ms");
}
END_TEST

START_TEST(presets_lie_on_the_file_and_on_each_other_also_as_check_prints_them)
{
	const char *text =
		"[Preset Happy Hour]\ncabinet.coins_per_game = 1\nclassic.lives = 2\n"
		"days = Fri-Mon, Wednesdays\nhours = 5pm-7pm\n"
		"[cabinet]\npad_presets = long, normal, LONG, empty\n[classic]\nsequence = 1, 2\n"
		"[preset long]\nClassic.Sequence = 3, 1, 4 ; a comment\n[preset empty]";

	for (int pass = 0; pass < 2; pass++, text = printed(config_print)) {
		ck_assert_msg(read_text(text), "%s", remarks);
		ck_assert_str_eq(config.presets.name[1], "Happy Hour");
		ck_assert(config.presets.days[1] == 0x75 && config.presets.count == 3);
		ck_assert(same_bytes(config.presets.of_pad, (uint8_t[]){ 2, 0, 2, 3 }, 4));
		ck_assert_str_eq(value_of(1, 0, "classic.steps"), "2");
		ck_assert_str_eq(value_of(1, 2, "classic.steps"), "3");
		ck_assert_str_eq(value_of(1, 2, "classic.lives"), "2");
		ck_assert_str_eq(value_of(0, 2, "classic.lives"), "unlimited");
		ck_assert_int_eq(book.rules[1][2]->coins_per_game, 1);
	}
}
END_TEST

START_TEST(each_error_names_its_preset_and_its_line)
{
	expect_error("[preset kids]\nclassic.steps = 600", "f:2: in [preset kids]: ");
	expect_error(KIDS "[classic]\nsequence = 1, 2",
		     "f:2: in [preset kids]: the sequence has 2 steps");
	expect_error("[preset big]\ncabinet.games = grid",
		     "f:2: in [preset big]: grid needs 7 pads");
	expect_error("[preset a]\ntickets.most = 1\n[tickets]\nleast = 2",
		     "f:2: in [preset a]: least is 2");
	expect_error(KIDS "[preset short]\nclassic.sequence = 1, 2\n[cabinet]\npad_presets = kids "
			  "kids kids kids",
		     "in [preset kids] with [preset short]: the sequence has 2 steps");
	expect_error(KIDS "classic.steps = 7", "'classic.steps' is already set on line 2");
	expect_error(KIDS "lives = 3", "did you mean 'classic.lives'?");
	expect_error(KIDS "outputs.win = GPIO4", "a preset cannot set outputs.win;");
	expect_error(KIDS "tickets.motor = GPIO4", "in [preset kids]: ");
	expect_error(KIDS "days = monday", "days needs hours too");
	expect_error(KIDS "hours = 17:00-19:00\ndays = someday", "is not a list of weekdays");
	expect_error(KIDS "[classic]\nstep = 3", "f:4: unknown key");
}
END_TEST

START_TEST(names_and_numbers_are_limited)
{
	expect_error("[preset]", "needs a name");
	expect_error("[preset Normal]", "choose another name");
	expect_error("[preset a, b]", "cannot hold");
	expect_error("[preset abcdefghijabcdefghijabcdefghijk]", "longer than 30");
	expect_error("[preset 1]\n[preset 2]\n[preset 3]\n[preset 4]\n[preset 5]\n[preset 6]\n"
		     "[preset 7]\n[preset 8]\n[preset 9]",
		     "f:9: there are more than eight");
}
END_TEST

START_TEST(hours_may_touch_but_not_overlap)
{
	ck_assert(read_text("[preset a]\nhours = 17:00-19:00\n[preset b]\nhours = 19:00-17:00"));
	ck_assert(read_text("[preset a]\nhours = 22:00-02:00\ndays = sun\n[preset b]\nhours = "
			    "01:00-03:00\ndays = tue-sun"));
	expect_error("[preset a]\nhours = 22:00-02:00\ndays = sun\n[preset b]\nhours = "
		     "01:00-03:00\ndays = mon",
		     "f:5: in [preset b]: its hours overlap those of [preset a], at 01:00");
}
END_TEST

#define ON_PADS "[cabinet]\npad_presets = kids, kids, normal, normal\n"

START_TEST(a_pad_can_choose_only_what_is_safe)
{
	expect_error(ON_PADS "pad_starts = no\n" KIDS, "no pad starts a game");
	expect_error(ON_PADS "games = practice\n" KIDS, "no pad starts a game");
	ck_assert(read_text(ON_PADS "games = practice\n" KIDS "[controls]\nstart = none"));
	expect_error("[cabinet]\npad_presets = kids, kids\n" KIDS,
		     "there are 4 pads, but pad_presets lists 2");
	expect_error("[cabinet]\npad_presets = kids, kids, kids, kid\n" KIDS,
		     "there is no [preset kid]");
	expect_error("[cabinet]\npad_presets = kids, normal, normal, normal\n" KIDS
		     "cabinet.coins_per_game = 0",
		     "sets the price");
	expect_warning(ON_PADS KIDS "[outputs]\nwin = GPIO19",
		       "f:3: warning: in [preset kids]: a player can choose this");
	ck_assert(read_text(ON_PADS KIDS "[outputs]\nwin = GPIO19\n[classic]\nsteps = 5") &&
		  !*remarks);
	ck_assert(read_text(ON_PADS KIDS) && !*remarks);
	expect_warning(KIDS "cabinet.coins_per_game = 1", "set classic.lives");
}
END_TEST

RUN_TESTS(NULL, a_single_note_length_keeps_the_proportions_of_the_list_that_it_replaces,
	  presets_lie_on_the_file_and_on_each_other_also_as_check_prints_them,
	  each_error_names_its_preset_and_its_line, names_and_numbers_are_limited,
	  hours_may_touch_but_not_overlap, a_pad_can_choose_only_what_is_safe)
