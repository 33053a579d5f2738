/* A card's hardware mixer. It starts at -20 dB, or muted, unless a clean shutdown saved it. */
#pragma once

#include <alsa/asoundlib.h>

/* Unmutes the stream's card and sets its level, on alsamixer's scale but with 0 dB as 100%. */
void mixer_set(snd_pcm_t *stream, int percent);
