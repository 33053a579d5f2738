/*
 * A chain of 74HC595s, one for each digit. Q0 to Q6 drive segments a to g. The register nearest to
 * the Pi drives the rightmost digit.
 */
#include "board/display/wires.h"

static int show(struct display *display, const uint8_t *segments)
{
	unsigned invert = display->settings->common == COMMON_ANODE ? 0xff : 0;

	for (int i = 0; i < display->settings->digits; i++)
		display_shift(display, segments[i] ^ invert, 8);
	display_pulse(display, DISPLAY_LOAD);
	return 0;
}

const struct display_type hc595_display = {
	.show = show,
};
