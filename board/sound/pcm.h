/* An ALSA playback stream, in whatever format, rate and width the card will take. */
#pragma once

#include <alsa/asoundlib.h>

#include "core/base.h"

/* The most that pcm_write() takes at once. */
#define PCM_CHUNK 512

struct pcm {
	snd_pcm_t *handle;
	snd_pcm_format_t format;
	unsigned rate, channels;
	snd_pcm_uframes_t period, buffer;
	uint8_t *bytes;
};

/* Asks for a queue as near to `latency` as the card allows. Returns 0 or a negative errno. */
int pcm_open(struct pcm *pcm, const char *name, usec_t latency);
/* Does nothing to one that is closed. */
void pcm_close(struct pcm *pcm);
/* Sends the samples, or with NULL silence, to every channel. Returns a negative errno on failure.
 */
int pcm_write(struct pcm *pcm, const float *samples, int count);
usec_t pcm_duration(const struct pcm *pcm, snd_pcm_uframes_t frames);
