/* Plays one note at a time. Each change of note or volume is ramped, so the speaker never clicks.
 */
#pragma once

#include "board/settings/voices.h"
#include "core/frame.h"

#define RAMPS_PER_SECOND 200

/* A point that turns round the origin, and perhaps towards it. Its height is a sine wave. */
struct rotor {
	double x, y;
	double turn_x, turn_y; /* each sample multiplies the point by this */
};

struct synth {
	int rate;
	const struct voice_model *voice;
	struct sound sound; /* the note that is playing; a new note waits for it to fade */
	float level;
	int rest; /* samples of silence left before the next note */
	int partials;
	struct rotor rotor[MAX_PARTIALS];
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

void synth_init(struct synth *synth, int rate, int voice);
/* Writes samples between -1 and 1. `volume` is in per cent. Returns false if all samples are 0. */
bool synth_render(struct synth *synth, const struct sound *wanted, int volume, float *samples,
		  int count);
