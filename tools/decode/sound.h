/* A sound in memory, and how simon-decode refuses a file. */
#pragma once

#include <stdio.h>

#include "common/must.h"
#include "core/base.h"

#define MIN_RATE 4000
#define MAX_RATE 384000

#define CUT_SHORT "the file is empty, damaged or cut short; copy it again, or save it as WAV\n"

/* Prints one "cause; fix" line, and exits. */
__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char *format, ...);

extern FILE *errors;

struct sound {
	float *samples; /* mono; the owner of the sound frees them */
	unsigned count, rate;
	double loudness; /* the sum of the levels before the channels were mixed */
};

/* Mixes interleaved frames to mono, and adds them to `sound`, which starts zeroed. */
void sound_append(struct sound *sound, const float *frames, int count, int channels, long rate);
/* Refuses a sound that has become silent because its channels cancel each other. */
void sound_check_mix(const struct sound *sound);
/* Returns whether `count` samples are clearly fewer than the `stated` length. */
bool sound_falls_short(const struct sound *sound, unsigned count, int64_t stated);
