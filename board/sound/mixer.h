/* A card's own mixer, which starts at -20 dB, or muted, unless a clean shutdown has saved it. */
#pragma once

#include <alsa/asoundlib.h>

/* Unmutes the card behind the stream, and sets its level as alsamixer counts, with 0 dB as 100%. */
void mixer_set(snd_pcm_t *stream, int percent);
