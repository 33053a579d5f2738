/*
 * Plays the sound files, one at a time. A pad's is cut when its note ends. Any other plays to its
 * end, unless another sound begins. Each cut is a ramp.
 */
#pragma once

#include "board/sound/handover.h"

/* Zero it first. */
struct sampler {
	struct sound sound; /* the last that was wanted */
	bool pending;	    /* its clip has not begun */
	struct clip clip;   /* the one sounding, if any */
	bool for_pad, ending;
	int position;
	float level;
};

/* NULL if that sound has no file. `clips` may be NULL. */
const struct clip *sampler_clip(const struct clips *clips, const struct sound *sound);
/* Adds to `samples`. Returns whether it did. `clips` may change only while nothing sounds. */
bool sampler_render(struct sampler *sampler, const struct clips *clips, const struct voice *voice,
		    float *samples, int count);
