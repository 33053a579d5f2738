/*
 * Plays the sound files, one at a time. A pad's file stops when its note ends. Any other file plays
 * to its end, unless a pad, a new game or another file begins. A built-in tune is left out
 * meanwhile. A file that is stopped early is faded out.
 */
#pragma once

#include "board/sound/handover.h"

/* Zero this struct before use. */
struct sampler {
	struct sound sound; /* the sound that was last asked for */
	bool pending;	    /* the clip for `sound` has not started yet */
	struct clip clip;   /* the clip that is playing, if any */
	bool for_pad, ending;
	bool mutes_synth; /* the synthesiser must not play `sound` */
	int position;
	float level;
};

/* Returns the clip for a sound, or NULL if the sound has no file. `clips` may be NULL. */
const struct clip *sampler_clip(const struct clips *clips, const struct sound *sound);
/* Takes the sound that is wanted now. Returns whether the synthesiser may play it. */
bool sampler_follow(struct sampler *sampler, const struct clips *clips, const struct sound *wanted);
/*
 * Mixes the playing clip into `samples`, and returns false if there is none. `clips` may change
 * only while no clip is playing.
 */
bool sampler_render(struct sampler *sampler, const struct clips *clips, int volume, float *samples,
		    int count);
