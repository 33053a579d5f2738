#include <math.h>

#include "board/sound/synth.h"
#include "tests/suite.h"

#define RATE 48000

static struct synth synth;
static float samples[2 * RATE];
static int length;

static void setup(void)
{
	synth_init(&synth, RATE, 0);
}

/* In periods of 2 ms, as a card would ask for them. */
static void play(struct sound sound, int volume, int milliseconds)
{
	for (int i = 0; i < milliseconds / 2; i++, length += RATE / 500)
		synth_render(&synth, &sound, volume, &samples[length], RATE / 500);
}

static double strength_at(double hertz)
{
	double real = 0, imaginary = 0;

	for (int i = 0; i < length; i++) {
		real += samples[i] * cos(2 * M_PI * hertz * i / RATE);
		imaginary += samples[i] * sin(2 * M_PI * hertz * i / RATE);
	}
	return 2 * hypot(real, imaginary) / length;
}

static float peak(int from, int until)
{
	float highest = 0;

	for (int i = from; i < until; i++)
		highest = MAX(highest, fabsf(samples[i]));
	return highest;
}

static float steepest(int from, int until)
{
	float step = 0;

	for (int i = from + 1; i < until; i++)
		step = MAX(step, fabsf(samples[i] - samples[i - 1]));
	return step;
}

START_TEST(a_note_has_its_pitch_and_overtones_that_a_small_speaker_plays)
{
	play((struct sound){ .pitch = 209 }, 100, 1000);
	ck_assert(strength_at(209) > 10 * strength_at(208) &&
		  strength_at(209) > 10 * strength_at(210));
	ck_assert(strength_at(209) > strength_at(418));
	ck_assert(strength_at(627) > 0.15);
	ck_assert(peak(0, length) < 1);
}
END_TEST

START_TEST(the_buzz_is_strong_above_500_hz)
{
	play((struct sound){ CUE_MISTAKE, .pitch = 140 }, 100, 1000);
	ck_assert(strength_at(700) > 0.1 && strength_at(1120) > 0.05);
}
END_TEST

START_TEST(no_change_of_note_or_volume_clicks)
{
	float steady;

	play((struct sound){ .pitch = 310 }, 100, 100);
	steady = steepest(length / 2, length);
	ck_assert(peak(0, RATE / 2000) < 0.1);
	for (int i = 0; i < 40; i++)
		play((struct sound){ .pitch = i % 3 ? 209 + i : 0 }, i % 4 ? 100 : 20, 14);
	play((struct sound){ 0 }, 100, 10);
	ck_assert(steepest(0, length) < 1.1 * steady);
	ck_assert(peak(length - 100, length) == 0);
}
END_TEST

START_TEST(two_notes_of_one_pitch_have_a_gap)
{
	play((struct sound){ .pitch = 415, .serial = 1 }, 100, 100);
	play((struct sound){ .pitch = 415, .serial = 2 }, 100, 100);
	ck_assert(peak(RATE * 106 / 1000, RATE * 124 / 1000) == 0);
	ck_assert(peak(RATE * 135 / 1000, length) > 0.8);
}
END_TEST

START_TEST(half_the_volume_is_a_quarter_of_the_level_and_none_is_silence)
{
	play((struct sound){ .pitch = 415 }, 0, 100);
	ck_assert(peak(0, length) == 0);
	play((struct sound){ .pitch = 415 }, 50, 100);
	ck_assert_float_eq_tol(peak(0, length), 0.225F, 0.005F);
}
END_TEST

/* Returns the root mean square of what a small speaker plays: all above 400 Hz. */
static double heard_on_a_small_speaker(void)
{
	double sum = 0, low[4] = { 0 }, rate = 1 - exp(-2 * M_PI * 400 * 0.435 / RATE);

	for (int i = 0; i < length; i++) {
		double high = samples[i];

		for (int pole = 0; pole < LENGTH(low); pole++)
			high -= low[pole] += rate * (high - low[pole]);
		sum += high * high;
	}
	return sqrt(sum / length);
}

static void begin(int voice, int rate)
{
	synth_init(&synth, rate, voice);
	length = 0;
}

START_TEST(each_voice_is_clear_on_a_small_speaker_and_neither_clips_nor_clicks)
{
	const struct sound sounds[] = {
		{ .pitch = 209 }, { .pitch = 415 }, { .pitch = 4000 }, { CUE_MISTAKE, .pitch = 140 }
	};

	for (int i = 0; i < VOICE_COUNT * LENGTH(sounds); i++) {
		float steady;

		begin(i / LENGTH(sounds), RATE);
		play(sounds[i % LENGTH(sounds)], 100, 300);
		steady = steepest(RATE / 200, length);
		ck_assert_msg(heard_on_a_small_speaker() > 0.12, "case %d: %f", i,
			      heard_on_a_small_speaker());
		play((struct sound){ 0 }, 100, 10);
		ck_assert_msg(peak(0, length) < 1 && steepest(0, length) < 1.05 * steady, "case %d",
			      i);
		ck_assert(peak(0, 5) < 0.03 && peak(length - 100, length) == 0);
	}
}
END_TEST

START_TEST(the_toy_is_a_square_wave_with_no_alias_and_the_bell_dies_away)
{
	begin(1, RATE);
	play((struct sound){ .pitch = 3100 }, 100, 1000);
	ck_assert(strength_at(9300) > 0.25 && strength_at(6200) < 0.001);
	/* The ninth and the eleventh harmonic would fold back to these. */
	ck_assert(strength_at(RATE - 9 * 3100) < 0.0001 && strength_at(RATE - 11 * 3100) < 0.0001);
	/* The fifth would fit the rate, but is above HIGHEST_PARTIAL. */
	ck_assert(strength_at(5 * 3100) < 0.0001);
	/* On a card of a sixth of the rate, the third would. */
	begin(1, RATE / 6);
	play((struct sound){ .pitch = 2000 }, 100, 100);
	ck_assert(peak(0, length) < 1 && synth.partials == 1);
	begin(2, RATE);
	play((struct sound){ .pitch = 415 }, 100, 1000);
	ck_assert(peak(length - RATE / 10, length) < peak(0, RATE / 10) / 3);
}
END_TEST

RUN_TESTS(setup, a_note_has_its_pitch_and_overtones_that_a_small_speaker_plays,
	  the_buzz_is_strong_above_500_hz, no_change_of_note_or_volume_clicks,
	  two_notes_of_one_pitch_have_a_gap,
	  half_the_volume_is_a_quarter_of_the_level_and_none_is_silence,
	  each_voice_is_clear_on_a_small_speaker_and_neither_clips_nor_clicks,
	  the_toy_is_a_square_wave_with_no_alias_and_the_bell_dies_away)
