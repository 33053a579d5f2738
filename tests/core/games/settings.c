/* How the games check their settings against each other. */
#include <stdarg.h>
#include <stdio.h>

#include "tests/core/rig.h"

static char message[256];
static const void *given;

static enum origin origin(struct checker *checker, const void *field)
{
	return field == given ? ORIGIN_GIVEN : ORIGIN_DEFAULT;
}

__attribute__((format(printf, 4, 5))) static void error(struct checker *checker, const void *a,
							const void *b, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
}

/* Runs the game's check, and returns its last error, or "". */
static const char *check(const char *game)
{
	int id = id_of(game);
	struct checker checker = { &rules, numbers_find(&rules.games, id) >= 0, origin, error };

	*message = '\0';
	catalog_game(id)->check(&rules.settings[id], &checker);
	return message;
}

#define expect_error(game, words) ck_assert_msg(strstr(check(game), words), "got '%s'", message)

START_TEST(a_fixed_sequence_sets_the_steps_unless_they_are_given)
{
	fix_sequence("practice", "124");
	set("practice", "steps", 5);
	ck_assert_str_eq(check("practice"), "");
	ck_assert_int_eq(*(int *)setting("practice", "steps"), 3);
	given = setting("practice", "steps");
	set("practice", "steps", 5);
	expect_error("practice", "has 3 steps, but steps is 5");
	fix_sequence("practice", "152");
	expect_error("practice", "does not have; write 1 to 4");
}
END_TEST

START_TEST(classic_wants_its_rounds_in_order_and_a_note_length_for_each)
{
	struct numbers *rounds = setting("classic", "speed_up_at");

	ck_assert_str_eq(check("classic"), "");
	rounds->item[1] = 5;
	expect_error("classic", "round 5 follows round 5");
	rounds->count = 1;
	expect_error("classic", "has 1 rounds and note_length 4");
	rounds->count = 0;
	ck_assert_str_eq(check("classic"), "");
	ck_assert_int_eq(((struct durations *)setting("classic", "note_length"))->count, 1);
	set("classic", "first_round", 21);
	expect_error("classic", "first_round is 21");
}
END_TEST

START_TEST(grid_needs_enough_pads_only_if_it_is_on_offer)
{
	ck_assert_str_eq(check("grid"), "");
	offer("grid");
	ck_assert_str_eq(check("grid"), "");
	rules.pads = 6;
	expect_error("grid", "last_level");
	rules.pads = 16;
	set("grid", "first_level", 8);
	expect_error("grid", "first_level");
}
END_TEST

START_TEST(span_wants_its_lengths_in_order)
{
	ck_assert_str_eq(check("span"), "");
	set("span", "first_length", 10);
	expect_error("span", "first_length is 10, but last_length is 9");
}
END_TEST

START_TEST(code_wants_stages_from_1_on_pads_that_exist)
{
	struct numbers *first = setting("code", "stage1"), *second = setting("code", "stage2");

	offer("code");
	ck_assert_str_eq(check("code"), "");
	second->item[0] = 4;
	expect_error("code", "does not have");
	second->item[0] = 0;
	first->count = 0;
	expect_error("code", "stage2 is set, but stage1 is not");
	second->count = 0;
	expect_error("code", "needs its answer");
	rules.games.item[0] = 0;
	ck_assert_str_eq(check("code"), "");
}
END_TEST

RUN_TESTS(default_rules, a_fixed_sequence_sets_the_steps_unless_they_are_given,
	  classic_wants_its_rounds_in_order_and_a_note_length_for_each,
	  grid_needs_enough_pads_only_if_it_is_on_offer, span_wants_its_lengths_in_order,
	  code_wants_stages_from_1_on_pads_that_exist)
