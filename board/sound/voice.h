/* The value of the sound card and of the buzzer. */
#pragma once

#include "board/settings/sound.h"

struct voice {
	struct sound sound;
	int volume;
};

/* The sound drivers' `render`. Silent frames give equal values, so they wake no worker. */
static inline void voice_render(const void *settings, const struct frame *frame, void *value)
{
	struct voice *voice = value;

	if (frame->sound.cue != CUE_NONE)
		voice->sound = frame->sound;
	voice->volume = frame->volume;
}
