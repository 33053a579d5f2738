#include <math.h>

#include "board/sound/sampler.h"
#include "tests/suite.h"

#define RATE 8000
#define PAD_2 ((struct sound){ CUE_PAD, 1, 310 })
#define SILENCE ((struct sound){ 0 })

static int16_t second[RATE];
static struct clips clips = { RATE };
static struct sampler sampler;
static float last;
static bool synth_may_play;

static void setup(void)
{
	for (int i = 0; i < RATE; i++)
		second[i] = 16384;
	clips.clip[1] = clips.clip[CLIP_OF(CUE_WIN)] = (struct clip){ second, RATE };
}

/* Returns for how many milliseconds it was heard. */
static int play(struct sound sound, int volume, int milliseconds)
{
	int audible = 0;

	for (int i = 0; i < milliseconds * RATE / 1000; i++) {
		float sample = 0;

		synth_may_play = sampler_follow(&sampler, &clips, &sound);
		sampler_render(&sampler, &clips, volume, &sample, 1);
		require(sample >= last - 0.03F || sampler.position == RATE, "a cut had no ramp");
		audible += sample > 0;
		last = sampler.position == RATE ? 0 : sample;
	}
	return (int)lround(audible * 1000.0 / RATE);
}

START_TEST(a_pads_file_is_cut_with_its_note_and_begins_again_with_the_next)
{
	ck_assert_int_eq(play(PAD_2, 100, 300), 300);
	ck_assert_int_eq(play(SILENCE, 100, 300), 5);
	ck_assert_int_eq(play(PAD_2, 100, 1500), 1000);
	ck_assert_int_eq(play((struct sound){ CUE_PAD, 1, 310, .serial = 1 }, 100, 100), 100);
}
END_TEST

START_TEST(a_win_plays_once_through_its_tune_and_past_it)
{
	int audible = play((struct sound){ CUE_WIN, .pitch = 392 }, 50, 200);

	ck_assert_float_eq(last, 0.125F);
	audible += play((struct sound){ CUE_WIN, .pitch = 523 }, 50, 200);
	ck_assert_int_eq(audible + play(SILENCE, 50, 2000), 1000);
}
END_TEST

START_TEST(another_sound_or_sleep_ends_it)
{
	play((struct sound){ CUE_WIN }, 100, 100);
	ck_assert_int_eq(play((struct sound){ CUE_START }, 100, 100), 5);
	play((struct sound){ CUE_WIN }, 100, 100);
	ck_assert_int_eq(play(SILENCE, 0, 100) + play(SILENCE, 100, 100), 5);
}
END_TEST

START_TEST(a_built_in_tune_neither_cuts_a_file_nor_plays_over_it)
{
	static const enum cue tunes[] = { CUE_BEST, CUE_CHIME, CUE_COIN, CUE_ATTRACT };

	for (int i = 0; i < LENGTH(tunes); i++) {
		play((struct sound){ CUE_WIN }, 100, 100);
		ck_assert_int_eq(play((struct sound){ tunes[i], .pitch = 880 }, 100, 1000), 900);
		ck_assert(!synth_may_play);
		play((struct sound){ tunes[i], .pitch = 880, .serial = 1 }, 100, 10);
		ck_assert(synth_may_play);
	}
	play((struct sound){ CUE_WIN }, 100, 100);
	ck_assert_int_eq(play((struct sound){ CUE_PAD, 0, 415 }, 100, 100), 5);
	ck_assert(synth_may_play);
}
END_TEST

RUN_TESTS(setup, a_pads_file_is_cut_with_its_note_and_begins_again_with_the_next,
	  a_win_plays_once_through_its_tune_and_past_it, another_sound_or_sleep_ends_it,
	  a_built_in_tune_neither_cuts_a_file_nor_plays_over_it)
