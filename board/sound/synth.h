/* One voice. Every change of note or volume is a ramp, so the speaker never clicks. */
#pragma once

#include "core/frame.h"

#define SYNTH_TABLE 512
#define RAMPS_PER_SECOND 200

struct synth {
	int rate;
	struct sound sound; /* the one sounding, which lags the one wanted by a ramp */
	uint32_t phase;
	float level;
	int rest;			/* samples of silence still owed */
	float wave[2][SYNTH_TABLE + 1]; /* a note, a buzz */
};

/* Squared, since loudness is far from linear. */
static inline float synth_gain(int volume)
{
	return (float)(volume * volume) / 10000;
}

/* The level one sample later. */
static inline float synth_ramp(float level, float target, int rate)
{
	float slope = (float)RAMPS_PER_SECOND / (float)rate;

	return level < target ? MIN(level + slope, target) : MAX(level - slope, target);
}

void synth_init(struct synth *synth, int rate);
/* Writes samples between -1 and 1. `volume` is in per cent. Returns false if all are 0. */
bool synth_render(struct synth *synth, const struct sound *wanted, int volume, float *samples,
		  int count);
