/* How the cabinet is wired. Plain data, zeroed before it is filled. */
#pragma once

#include "board/display/display.h"
#include "board/input/debounce.h"
#include "board/output/pixels.h"
#include "board/sound/sound.h"

struct board_settings {
	char header[CHIP_NAME_SIZE]; /* empty to find a Pi's by its label */
	struct pin button[BUTTON_COUNT];
	struct pin output[OUTPUT_COUNT];
	char input[MAX_INPUTS][INPUT_NAME_SIZE]; /* empty for the first joystick */
	struct contact_timing timing;
	usec_t coin_pulse; /* the coin input's own `glitch` */
	struct display_settings display;
	struct pixel_settings pixels;
	struct sound_settings sound;
	char sound_file[CLIP_COUNT][CLIP_PATH_SIZE];
	struct buzzer_settings buzzer;
};
