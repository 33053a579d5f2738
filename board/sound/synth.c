#include <math.h>
#include <string.h>

#include "board/sound/synth.h"

/* The gap that lets the ear tell apart two notes of one pitch: 1/50 s. */
#define RESTS_PER_SECOND 50
#define PEAK 0.9F
#define FRACTION_BITS 23 /* 32, minus the bits that index the table */

/*
 * A speaker a few centimetres wide gives little below 400 Hz. The overtones carry the note
 * there, and the ear supplies the fundamental.
 */
static const float overtones[2][12] = {
	{ 1.0F, 0.45F, 0.4F, 0.15F, 0.15F },
	{ 0.6F, 0.6F, 0.6F, 0.5F, 0.5F, 0.5F, 0.4F, 0.4F, 0.3F, 0.3F, 0.2F, 0.2F },
};

static void fill_wave(float *wave, const float *strength, const float *sine)
{
	float highest = 0;

	for (int i = 0; i <= SYNTH_TABLE; i++) {
		for (int n = 1; n <= LENGTH(overtones[0]); n++)
			wave[i] += strength[n - 1] * sine[n * i % SYNTH_TABLE];
		highest = MAX(highest, wave[i]);
	}
	for (int i = 0; i <= SYNTH_TABLE; i++)
		wave[i] *= PEAK / highest;
}

void synth_init(struct synth *synth, int rate)
{
	float sine[SYNTH_TABLE];

	*synth = (struct synth){ .rate = rate };
	for (int i = 0; i < SYNTH_TABLE; i++)
		sine[i] = sinf(2 * (float)M_PI * (float)i / SYNTH_TABLE);
	for (int voice = 0; voice < 2; voice++)
		fill_wave(synth->wave[voice], overtones[voice], sine);
}

static bool same_note(const struct sound *a, const struct sound *b)
{
	return a->pitch == b->pitch && a->cue == b->cue && a->serial == b->serial;
}

static float next_sample(struct synth *synth, uint32_t step)
{
	bool buzz = synth->sound.cue == CUE_MISTAKE || synth->sound.cue == CUE_LOSS;
	const float *at = &synth->wave[buzz][synth->phase >> FRACTION_BITS];
	float fraction = (float)(synth->phase & FIRST_BITS(FRACTION_BITS)) / BIT(FRACTION_BITS);

	synth->phase += step;
	return synth->level * (at[0] + fraction * (at[1] - at[0]));
}

/* Writes samples while ramping to `target`. Stops early at silence. Returns the count. */
static int play(struct synth *synth, float target, float *samples, int count)
{
	uint32_t step = (uint32_t)(((uint64_t)synth->sound.pitch << 32) / (uint64_t)synth->rate);
	int done = 0;

	while (done < count && (target > 0 || synth->level > 0)) {
		synth->level = synth_ramp(synth->level, target, synth->rate);
		samples[done++] = next_sample(synth, step);
	}
	return done;
}

bool synth_render(struct synth *synth, const struct sound *wanted, int volume, float *samples,
		  int count)
{
	float gain = wanted->pitch ? synth_gain(volume) : 0;
	int done = 0, rest;

	memset(samples, 0, (size_t)count * sizeof(*samples));
	if (!same_note(&synth->sound, wanted)) {
		if (synth->level > 0 && synth->sound.pitch == wanted->pitch)
			synth->rest = synth->rate / RESTS_PER_SECOND;
		done = play(synth, 0, samples, count);
		if (synth->level > 0)
			return true;
		synth->sound = *wanted;
		synth->phase = 0;
	}
	rest = MIN(synth->rest, count - done);
	synth->rest -= rest;
	return done + play(synth, gain, samples + done + rest, count - done - rest) > 0;
}
