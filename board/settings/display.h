/* The settings of the seven-segment display. */
#pragma once

#include "board/settings/pin.h"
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

/* What the config must know of each kind of display. */
struct display_model {
	const char *name;
	int usual_digits, most_digits;
	const char *supply; /* the voltage, for the wiring sheet; NULL if there is no chip */
};

extern const struct display_model display_models[DISPLAY_DRIVER_COUNT];
