/*
 * TM1637. Its protocol looks like I2C, but has no address and sends the lowest bit first. The chip
 * pulls DIO low on each ninth clock, which is how a missing display is detected.
 */
#include <unistd.h>

#include "board/display/wires.h"

enum {
	WRITE_IN_SEQUENCE = 0x40,
	FIRST_ADDRESS = 0xc0,
	SWITCH_ON = 0x88,
};

/* Sets a line, and sleeps. Busy-waiting would double the idle cabinet's CPU time. */
static void step(struct display *display, int line, bool high)
{
	display_set(display, line, high);
	usleep((useconds_t)display->settings->bit_delay);
}

static void clock_bit(struct display *display, bool high)
{
	step(display, DISPLAY_CLOCK, false);
	/* A level that is already there needs no time to settle. */
	if (high != !!(display->high & BIT(DISPLAY_DATA)))
		step(display, DISPLAY_DATA, high);
	step(display, DISPLAY_CLOCK, true);
}

/* Sends a command and its data. Returns whether the chip acknowledged every byte. */
static bool send(struct display *display, uint8_t command, const uint8_t *data, int count)
{
	bool acknowledged = true;

	step(display, DISPLAY_CLOCK, true);
	step(display, DISPLAY_DATA, false);
	for (int i = -1; i < count; i++) {
		uint8_t byte = i < 0 ? command : data[i];

		for (int bit = 0; bit < 8; bit++)
			clock_bit(display, byte >> bit & 1);
		clock_bit(display, true);
		if (line_get(&display->line[DISPLAY_DATA]) > 0)
			acknowledged = false;
	}
	clock_bit(display, false);
	step(display, DISPLAY_DATA, true);
	return acknowledged;
}

static int fail(struct display *display)
{
	return device_fail(display->device, "the TM1637 does not answer; check CLK, DIO, 3.3 V and "
					    "ground, or set [display] driver = none");
}

/* Its shortest command is enough to learn whether the chip is there. */
static int switch_on(struct display *display)
{
	return send(display, SWITCH_ON | display_brightness(display, 7), NULL, 0) ? 0
										  : fail(display);
}

static int show(struct display *display, const uint8_t *segments)
{
	if (send(display, WRITE_IN_SEQUENCE, NULL, 0) &&
	    send(display, FIRST_ADDRESS, segments, display->settings->digits))
		return switch_on(display);
	return fail(display);
}

const struct display_type tm1637_display = {
	.open_drain = BIT(DISPLAY_DATA),
	.acknowledges = true,
	.show = show,
	.check = switch_on,
};
