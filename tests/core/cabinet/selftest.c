#include "tests/core/rig.h"

START_TEST(each_pad_is_lit_and_sounded_within_two_and_a_half_seconds)
{
	for (rules.pads = 2; rules.pads <= MAX_PADS; rules.pads++) {
		uint32_t seen = 0;

		power_on(1);
		ck_assert(cabinet.frame.all_segments);
		for (int i = 0; i < 250; i++, wait_for(MS(10))) {
			FOR_EACH_BIT(pad, lit_pads())
				seen |= cabinet.frame.sound.pitch == rules.pitch[pad] ? BIT(pad)
										      : 0;
		}
		ck_assert_uint_eq(seen, FIRST_BITS(rules.pads));
		expect_mode("play");
		expect_digits("--");
	}
}
END_TEST

START_TEST(a_pad_ends_it_and_starts_a_game_without_answering)
{
	fix_sequence("classic", "12");
	power_on(1);
	expect_mode("selftest");
	press(1);
	expect_mode("play");
	expect_phase("playback");
	watch();
	release(1);
	expect_game(progress, 0);
}
END_TEST

START_TEST(strict_is_three_bars_on_four_digits_and_nothing_on_two)
{
	uint8_t four[4], two[2];

	boot();
	act(CONTROL_STRICT);
	act(CONTROL_START);
	frame_segments(&cabinet.frame, four, 4);
	frame_segments(&cabinet.frame, two, 2);
	ck_assert_mem_eq(four, "\x49\x00\x3f\x06", 4);
	ck_assert_mem_eq(two, "\x3f\x06", 2);
}
END_TEST

RUN_TESTS(default_rules, each_pad_is_lit_and_sounded_within_two_and_a_half_seconds,
	  a_pad_ends_it_and_starts_a_game_without_answering,
	  strict_is_three_bars_on_four_digits_and_nothing_on_two)
