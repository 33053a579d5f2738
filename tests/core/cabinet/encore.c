/* What the cabinet plays around a game: Replay, the guide, the endings and the light show. */
#include "tests/core/rig.h"

/* Returns the pads that sound during that time as digits, with a letter for each other sound. */
static const char *listen(usec_t duration)
{
	static char heard_so_far[256];
	char *end = heard_so_far;
	int pitch = 0;

	for (usec_t until = now + duration; now < until; wait_for(MS(10))) {
		const struct sound *sound = &cabinet.frame.sound;

		if (sound->pitch && sound->pitch != pitch && sound->cue == CUE_PAD)
			*end++ = (char)('1' + sound->pad);
		else if (sound->pitch && sound->pitch != pitch)
			*end++ = (char)(buzzing()	       ? 'x'
					: sound->pitch == 2637 ? 't'
					: sound->pitch == 988  ? 'b'
							       : '~');
		pitch = sound->pitch;
	}
	*end = '\0';
	return heard_so_far;
}

/* Plays that many rounds, and loses the next. Writes the series of that one. */
static void lose_after(int rounds, char *series)
{
	struct showing showing;

	act(CONTROL_START);
	play_rounds(rounds);
	showing = watch();
	for (int i = 0; i < showing.count; i++)
		*series++ = (char)('0' + showing.pad[i]);
	*series = '\0';
	tap(showing.pad[0] % 4 + 1);
	wait_for(SECONDS(6));
}

static void one_life(void)
{
	default_rules();
	set("classic", "lives", 1);
	boot();
}

START_TEST(replay_shows_the_last_series_and_then_the_longest_that_was_repeated)
{
	char longest[8], last[8];

	ck_assert_int_eq(act(CONTROL_REPLAY), IGNORED_IN_PHASE);
	lose_after(5, longest);
	longest[5] = '\0';
	lose_after(2, last);
	act(CONTROL_REPLAY);
	ck_assert_str_eq(listen(SECONDS(4)), last);
	act(CONTROL_REPLAY);
	expect_digits("05");
	ck_assert_str_eq(listen(SECONDS(20)), longest);
	act(CONTROL_REPLAY);
	wait_for(MS(600));
	ck_assert(lit_pads() && act(CONTROL_START) == ACCEPTED);
	ck_assert_uint_eq(strlen(listen(SECONDS(4))), 1);
}
END_TEST

START_TEST(a_fixed_answer_is_never_shown_and_gets_no_tune_for_its_best_score)
{
	char series[8];

	fix_sequence("classic", "3142");
	boot();
	lose_after(2, series);
	ck_assert_int_eq(act(CONTROL_REPLAY), IGNORED_IN_PHASE);
	act(CONTROL_START);
	play_rounds(4);
	wait_for(MS(3200));
	ck_assert(cabinet.status.result.best == BEST_EVER);
	ck_assert_str_eq(listen(SECONDS(3)), "");
}
END_TEST

START_TEST(the_guide_ticks_at_each_turn_and_counts_the_score)
{
	rules.guide = true;
	fix_sequence("classic", "3142314");
	boot();
	act(CONTROL_START);
	ck_assert_str_eq(listen(SECONDS(3)), "3t");
	tap(3);
	play_rounds(6);
	wait_for(MS(3200));
	ck_assert_str_eq(listen(SECONDS(9)), "bbbbbbb");
}
END_TEST

START_TEST(span_ends_with_no_buzz)
{
	offer("span");
	set("span", "tries", 1);
	boot();
	act(CONTROL_START);
	tap(watch().pad[1]);
	tap(1);
	expect_phase("lost");
	wait_for(MS(120));
	ck_assert_str_eq(listen(SECONDS(5)), "~~~~");
}
END_TEST

START_TEST(the_light_show_changes_its_pattern_and_stays_slow)
{
	uint32_t seen = 0, lit = 0;
	int flashes = 0;

	wait_for(SECONDS(30));
	for (int beat = 0; beat < 600; beat++, wait_for(MS(100))) {
		seen |= BIT(lit_pads());
		flashes += (lit_pads() & ~lit & PAD(1)) != 0;
		lit = lit_pads();
	}
	ck_assert(bit_count(seen) >= 12 && flashes <= 60);
}
END_TEST

RUN_TESTS(one_life, replay_shows_the_last_series_and_then_the_longest_that_was_repeated,
	  a_fixed_answer_is_never_shown_and_gets_no_tune_for_its_best_score,
	  the_guide_ticks_at_each_turn_and_counts_the_score, span_ends_with_no_buzz,
	  the_light_show_changes_its_pattern_and_stays_slow)
