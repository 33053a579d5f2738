/* The settings of the sound card and the buzzer. */
#pragma once

#include "board/settings/pin.h"
#include "board/settings/voices.h"
#include "core/frame.h"

/* The [audio] device of a cabinet with no sound card. */
#define SOUND_NONE "none"

/* Indexes of the owner's sound files: one for each pad, and then one for each other cue. */
#define CLIP_OF(cue) (MAX_PADS + (cue))
#define CLIP_COUNT CLIP_OF(CUE_COUNT)
#define CLIP_PATH_SIZE 256

struct sound_settings {
	char device[192];   /* an ALSA name; empty for the best card that opens */
	usec_t latency;	    /* 0 for the shortest that the card sustains */
	usec_t sleep_after; /* close the stream after this much silence; 0 for never */
	int voice;	    /* an index of voice_models */
	int mixer;	    /* per cent; 0 leaves the card's mixer unchanged */
	int priority;	    /* SCHED_FIFO priority while the device is open; 0 for none */
	bool optional;	    /* a missing card raises no fault code */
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
