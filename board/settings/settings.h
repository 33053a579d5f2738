/* How the cabinet is wired. The struct holds no pointers. Zero it before filling it in. */
#pragma once

#include "board/settings/display.h"
#include "board/settings/pixels.h"
#include "board/settings/sound.h"

struct contact_timing {
	usec_t glitch;	 /* how long a contact must stay closed to be a press */
	usec_t debounce; /* how long it must stay open to be a release */
};

struct board_settings {
	char header[CHIP_NAME_SIZE]; /* the header's GPIO chip; empty to find a Pi's */
	struct pin button[BUTTON_COUNT];
	struct pin output[OUTPUT_COUNT];
	char input[MAX_INPUTS][INPUT_NAME_SIZE]; /* each [input N] device; empty for any joystick */
	struct contact_timing timing;
	usec_t coin_pulse; /* replaces timing.glitch for the coin input */
	struct display_settings display;
	struct pixel_settings pixels;
	struct sound_settings sound;
	char sound_file[CLIP_COUNT][CLIP_PATH_SIZE];
	int preview_id; /* changes with each request to hear the file of CUE_PREVIEW */
	struct buzzer_settings buzzer;
};
