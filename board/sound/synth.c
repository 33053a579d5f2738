#include <math.h>
#include <string.h>

#include "board/sound/synth.h"

/* The gap that lets the ear tell apart two notes of one pitch: 1/50 s. */
#define RESTS_PER_SECOND 50

void synth_init(struct synth *synth, int rate, int voice)
{
	*synth = (struct synth){ rate, &voice_models[voice] };
}

/* Leaves out each partial that is too high for the rate, so nothing aliases. */
static void begin_note(struct synth *synth, const struct sound *sound)
{
	bool is_buzz = sound->cue == CUE_MISTAKE || sound->cue == CUE_LOSS;
	const struct partial *partials = is_buzz ? synth->voice->buzz : synth->voice->note;

	synth->sound = *sound;
	synth->partials = 0;
	for (int i = 0; sound->pitch && i < MAX_PARTIALS && partials[i].level != 0; i++) {
		double hertz = (double)partials[i].ratio * sound->pitch;
		double angle = 2 * M_PI * hertz / synth->rate;
		double fade =
			partials[i].decay > 0 ? exp(-1.0 / partials[i].decay / synth->rate) : 1;

		if (hertz <= HIGHEST_PARTIAL && hertz < 0.48 * synth->rate)
			synth->rotor[synth->partials++] =
				(struct rotor){ partials[i].level, 0, fade * cos(angle),
						fade * sin(angle) };
	}
}

static bool same_note(const struct sound *a, const struct sound *b)
{
	return a->pitch == b->pitch && a->cue == b->cue && a->serial == b->serial;
}

static float next_sample(struct synth *synth)
{
	double sum = 0;

	for (struct rotor *rotor = synth->rotor; rotor < synth->rotor + synth->partials; rotor++) {
		double x = rotor->x, y = rotor->y;

		rotor->x = x * rotor->turn_x - y * rotor->turn_y;
		rotor->y = x * rotor->turn_y + y * rotor->turn_x;
		sum += y;
	}
	return synth->level * (float)sum;
}

/* Writes samples while ramping to `target`. Stops early at silence. Returns the count. */
static int play(struct synth *synth, float target, float *samples, int count)
{
	int done = 0;

	while (done < count && (target > 0 || synth->level > 0)) {
		synth->level = synth_ramp(synth->level, target, synth->rate);
		samples[done++] = next_sample(synth);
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
		begin_note(synth, wanted);
	}
	rest = MIN(synth->rest, count - done);
	synth->rest -= rest;
	return done + play(synth, gain, samples + done + rest, count - done - rest) > 0;
}
