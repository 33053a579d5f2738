/* The top tens, against a plain sort of every game. */
#include <stdlib.h>

#include "core/games/random.h"
#include "tests/core/rig.h"

#define GAMES 60

static uint64_t dice = 1;

/* `minute` is the order of play, and the earlier of two equal games stays ahead. */
static int compare(const void *first, const void *second)
{
	const struct placing *a = first, *b = second;
	int keys[] = { b->score - a->score, a->mistakes - b->mistakes, a->seconds - b->seconds,
		       a->minute - b->minute };
	int i = 0;

	while (i < LENGTH(keys) - 1 && !keys[i])
		i++;
	return keys[i];
}

static struct placing draw_game(int minute)
{
	return (struct placing){ (int16_t)(1 + random_below(&dice, 4)),
				 (int16_t)random_below(&dice, 3), random_below(&dice, 3), minute };
}

static void expect_sorted(const struct top *top, struct placing *all, int count)
{
	qsort(all, (size_t)count, sizeof(*all), compare);
	for (int i = 0; i < TOP_PLACES; i++)
		require(i < count ? !compare(&top->place[i], &all[i]) : !top->place[i].score,
			"place %d of %d games is wrong", i + 1, count);
}

START_TEST(games_are_ranked_by_score_then_mistakes_then_time)
{
	for (int run = 0; run < 200; run++) {
		struct placing all[GAMES];
		struct top top = { 0 };

		for (int count = 1; count <= GAMES; count++) {
			int place = top_enter(&top, 0, all[count - 1] = draw_game(count));

			expect_sorted(&top, all, count);
			for (int i = 0; i < MIN(count, TOP_PLACES); i++)
				require((all[i].minute == count) == (place == i + 1),
					"the place is wrong");
		}
	}
}
END_TEST

START_TEST(two_copies_of_one_card_combine_to_its_games_once_each)
{
	for (int run = 0; run < 200; run++) {
		struct scoreboards older = { 0 }, newer = { 0 };
		struct top *top = &scoreboards_get(&newer, 0, NORMAL, false)->top[TOP_EVER];
		struct placing all[GAMES];
		int count = 1 + random_below(&dice, GAMES), copied = random_below(&dice, count);

		for (int i = 0; i < count; i++) {
			older = i == copied ? newer : older;
			top_enter(top, 0, all[i] = draw_game(i));
		}
		scoreboards_combine(&newer, COMBINE_UNION, &older);
		expect_sorted(top, all, count);
		older = newer;
		scoreboards_combine(&newer, COMBINE_SUBTRACT, &older);
		expect_sorted(top, all, 0);
	}
}
END_TEST

START_TEST(a_best_of_an_earlier_version_is_beaten_only_by_a_higher_score)
{
	struct top top = { 0, { { 5, NOT_KEPT, NOT_KEPT } } };

	ck_assert_int_eq(top_enter(&top, 0, (struct placing){ 5 }), 2);
	ck_assert_int_eq(top_enter(&top, 0, (struct placing){ 6, 9, 999 }), 1);
}
END_TEST

START_TEST(when_there_is_no_room_the_preset_that_was_played_longest_ago_goes)
{
	struct scoreboards boards = { 0 };

	scoreboards_get(&boards, 0, NORMAL, false);
	for (int i = 1; i <= MAX_SCOREBOARDS; i++)
		top_enter(scoreboards_get(&boards, i, "a + b", false)->top, i == 7 ? 1 : 1 + i,
			  draw_game(0));
	ck_assert(!scoreboards_find(&boards, 7, "a + b", false) &&
		  scoreboards_find(&boards, 1, "a + b", false));
	scoreboards_remove(&boards, "b");
	ck_assert(scoreboards_find(&boards, 0, NORMAL, false) && !boards.item[1].preset[0]);
}
END_TEST

RUN_TESTS(default_rules, games_are_ranked_by_score_then_mistakes_then_time,
	  two_copies_of_one_card_combine_to_its_games_once_each,
	  a_best_of_an_earlier_version_is_beaten_only_by_a_higher_score,
	  when_there_is_no_room_the_preset_that_was_played_longest_ago_goes)
