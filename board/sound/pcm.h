/* An ALSA playback stream, in whatever format, rate and channel count the card accepts. */
#pragma once

#include <alsa/asoundlib.h>

#include "core/base.h"

/* The most samples that one pcm_write() takes. */
#define PCM_CHUNK 512

struct pcm {
	snd_pcm_t *handle;
	snd_pcm_format_t format;
	unsigned rate, channels;
	snd_pcm_uframes_t period, buffer;
	uint8_t *bytes;
};

/* Opens a stream with a queue as near to `latency` as possible. Returns 0 or a negative errno. */
int pcm_open(struct pcm *pcm, const char *name, usec_t latency);
/* Closes the stream, if it is open. */
void pcm_close(struct pcm *pcm);
/* Writes `samples` (silence if NULL) to every channel. Returns a negative errno on failure. */
int pcm_write(struct pcm *pcm, const float *samples, int count);
usec_t pcm_duration(const struct pcm *pcm, snd_pcm_uframes_t frames);
