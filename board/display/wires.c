/* What the drivers of clocked displays share. */
#include "board/display/wires.h"
#include "common/clock.h"

/* Microseconds between edges. This is far more than a chip needs, to allow for long wires. */
#define SHIFT_STEP 1

void display_set(struct display *display, int line, bool high)
{
	display->high = (display->high & ~BIT(line)) | (high ? BIT(line) : 0);
	line_set(&display->line[line], high);
}

void display_pulse(struct display *display, int line)
{
	clock_spin(SHIFT_STEP);
	display_set(display, line, true);
	clock_spin(SHIFT_STEP);
	display_set(display, line, false);
}

void display_shift(struct display *display, unsigned bits, int count)
{
	while (count--) {
		display_set(display, DISPLAY_DATA, bits >> count & 1);
		display_pulse(display, DISPLAY_CLOCK);
	}
}

uint8_t display_brightness(const struct display *display, int top)
{
	return (uint8_t)((display->settings->brightness * top + 50) / 100);
}
