/* What every sound back end is given: a device whose value is struct voice. */
#pragma once

#include "core/frame.h"

/* As the device, for a cabinet with no sound card. */
#define SOUND_NONE "none"

struct sound_settings {
	char device[192];   /* an ALSA name; empty for the best card that opens */
	usec_t latency;	    /* 0 for the shortest that the card sustains */
	usec_t sleep_after; /* 0 never closes the stream */
	int priority;	    /* for SCHED_FIFO while it sounds; 0 for none */
};

struct voice {
	struct sound sound;
	int volume;
};

/* As a driver's `render`. Silence is always the same value, and so wakes nobody. */
static inline void voice_render(const void *settings, const struct frame *frame, void *value)
{
	struct voice *voice = value;

	if (frame->sound.cue != CUE_NONE)
		voice->sound = frame->sound;
	voice->volume = frame->volume;
}
