/* The seven-segment display: a device whose value is struct digits. */
#pragma once

#include "board/gpio/pin.h"
#include "core/rules.h"

#define SEGMENTS 7

enum display_driver_id {
	DISPLAY_NONE,
	DISPLAY_TM1637,
	DISPLAY_HT16K33,
	DISPLAY_MAX7219,
	DISPLAY_74HC595,
	DISPLAY_SEGMENTS,
	DISPLAY_DRIVER_COUNT,
};

enum display_line {
	DISPLAY_CLOCK,
	DISPLAY_DATA,
	DISPLAY_LOAD,
	DISPLAY_DIGIT1, /* segments a to g of the left digit */
	DISPLAY_DIGIT2 = DISPLAY_DIGIT1 + SEGMENTS,
	DISPLAY_LINES = DISPLAY_DIGIT2 + SEGMENTS,
};

enum common {
	COMMON_CATHODE,
	COMMON_ANODE,
};

/*
 * For each digit from the left, the position (from 1) at which the chip addresses it. An empty
 * `places` keeps the natural order.
 */
struct digit_order {
	struct numbers places;
	bool reversed;
};

struct display_settings {
	char header[CHIP_NAME_SIZE];
	int driver;
	int digits;
	struct digit_order order;
	int brightness; /* per cent */
	usec_t bit_delay;
	int bus, address;
	int common;
	struct pin pin[DISPLAY_LINES]; /* only those that the driver uses are wired */
};

/* Left to right; segments a to g in bits 0 to 6, and the decimal point in bit 7. */
struct digits {
	uint8_t segments[MAX_DIGITS];
};

struct display;

struct display_type {
	const char *name;
	int usual_digits, most_digits;
	const char *supply;  /* the voltage, for the wiring sheet; NULL if there is no chip */
	uint32_t open_drain; /* the set of enum display_line that are open-drain */
	bool acknowledges;   /* the chip replies, so a missing display is detected */
	int (*open)(struct display *display); /* may be NULL; the lines are already held */
	/* Writes every register, so that a chip that lost power or was scrambled is repaired. */
	int (*show)(struct display *display, const uint8_t *segments);
};

extern const struct display_type *const display_types[DISPLAY_DRIVER_COUNT];
