/* One or two digits with a line for each segment. */
#include "board/display/wires.h"

static int show(struct display *display, const uint8_t *segments)
{
	for (int i = 0; i < display->settings->digits * SEGMENTS; i++)
		display_set(display, DISPLAY_DIGIT1 + i,
			    segments[i / SEGMENTS] >> i % SEGMENTS & 1);
	return 0;
}

const struct display_type segments_display = {
	.show = show,
};
