/* A one-voice synthesiser. Each change of note or volume is ramped, so the speaker never clicks. */
#pragma once

#include "core/frame.h"

#define SYNTH_TABLE 512
#define RAMPS_PER_SECOND 200

struct synth {
	int rate;
	struct sound sound; /* the note that is playing; a new note waits for it to fade */
	uint32_t phase;
	float level;
	int rest;			/* samples of silence left before the next note */
	float wave[2][SYNTH_TABLE + 1]; /* one cycle of a note, and of the mistake buzz */
};

/* Converts a volume in per cent to a gain. It is squared, since loudness is far from linear. */
static inline float synth_gain(int volume)
{
	return (float)(volume * volume) / 10000;
}

/* Returns the level one sample later, on a ramp towards `target`. */
static inline float synth_ramp(float level, float target, int rate)
{
	float slope = (float)RAMPS_PER_SECOND / (float)rate;

	return level < target ? MIN(level + slope, target) : MAX(level - slope, target);
}

void synth_init(struct synth *synth, int rate);
/* Writes samples between -1 and 1. `volume` is in per cent. Returns false if all samples are 0. */
bool synth_render(struct synth *synth, const struct sound *wanted, int volume, float *samples,
		  int count);
