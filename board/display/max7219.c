/* MAX7219. Each 16-bit word holds a register's address and value, and is latched as LOAD rises. */
#include "board/display/wires.h"

enum {
	RIGHTMOST_DIGIT = 0x01,
	DECODE_MODE = 0x09,
	INTENSITY = 0x0a,
	SCAN_LIMIT = 0x0b,
	NORMAL_OPERATION = 0x0c,
	DISPLAY_TEST = 0x0f,
};

static void set_register(struct display *display, unsigned address, unsigned value)
{
	display_shift(display, address << 8 | value, 16);
	display_pulse(display, DISPLAY_LOAD);
}

/* Converts to the chip's bit order: the decimal point in bit 7, and a to g in bits 6 to 0. */
static unsigned reorder(uint8_t segments)
{
	unsigned bits = segments & 0x80;

	FOR_EACH_BIT(segment, segments & 0x7f)
		bits |= 0x40 >> segment;
	return bits;
}

static int show(struct display *display, const uint8_t *segments)
{
	int digits = display->settings->digits;

	set_register(display, DISPLAY_TEST, 0);
	set_register(display, DECODE_MODE, 0);
	/* Scanning fewer digits would raise the current in each. */
	set_register(display, SCAN_LIMIT, MAX_DIGITS - 1);
	set_register(display, INTENSITY, display_brightness(display, 15));
	for (int i = 0; i < MAX_DIGITS; i++)
		set_register(display, (unsigned)(RIGHTMOST_DIGIT + i),
			     i < digits ? reorder(segments[digits - 1 - i]) : 0);
	set_register(display, NORMAL_OPERATION, 1);
	return 0;
}

const struct display_type max7219_display = {
	.show = show,
};
