/* What every sound back end is given: a device whose value is struct voice. */
#pragma once

#include "board/gpio/pin.h"
#include "core/frame.h"

/* As the device, for a cabinet with no sound card. */
#define SOUND_NONE "none"

/* The owner's sound files: one for each pad, and then one for each other cue. */
#define CLIP_OF(cue) (MAX_PADS + (cue))
#define CLIP_COUNT CLIP_OF(CUE_COUNT)
#define CLIP_PATH_SIZE 256

struct sound_settings {
	char device[192];   /* an ALSA name; empty for the best card that opens */
	usec_t latency;	    /* 0 for the shortest that the card sustains */
	usec_t sleep_after; /* 0 never closes the stream */
	int mixer;	    /* per cent; 0 leaves the card's own alone */
	int priority;	    /* for SCHED_FIFO while it sounds; 0 for none */
	bool optional;	    /* having no card is no fault */
};

enum buzzer_type {
	BUZZER_PASSIVE,
	BUZZER_ACTIVE,
};

struct buzzer_settings {
	struct pin pin;
	int type;
	int octave;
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
