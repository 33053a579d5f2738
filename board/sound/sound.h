/* The sound card: a device whose value is struct voice. It plays one stream, silence included. */
#pragma once

#include "board/runtime/device.h"
#include "core/frame.h"

/* As the device, for a cabinet with no sound. */
#define SOUND_NONE "none"

struct sound_settings {
	char device[192];   /* an ALSA name; empty for the best card that opens */
	usec_t latency;	    /* 0 for the shortest that the card sustains */
	usec_t sleep_after; /* 0 never closes the stream */
	int priority;	    /* for SCHED_FIFO while the stream runs; 0 for none */
};

struct voice {
	struct tone tone;
	int volume;
};

extern const struct device_type sound_device;
