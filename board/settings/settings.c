#include "board/settings/settings.h"

const struct display_model display_models[DISPLAY_DRIVER_COUNT] = {
	[DISPLAY_NONE] = { "none", 4, MAX_DIGITS },
	[DISPLAY_TM1637] = { "tm1637", 4, 6, "3.3 V" },
	[DISPLAY_HT16K33] = { "ht16k33", 4, 4, "3.3 V" },
	[DISPLAY_MAX7219] = { "max7219", 8, 8, "5 V" },
	[DISPLAY_74HC595] = { "74hc595", 2, MAX_DIGITS, "3.3 V" },
	[DISPLAY_SEGMENTS] = { "segments", 2, 2 },
};

const char *const pixel_orders[] = { "grb", "rgb", "brg", "rbg", "gbr", "bgr", NULL };
