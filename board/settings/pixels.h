/* The settings of a WS2812 chain on spidev, which is used as the pads' lamps. */
#pragma once

#include "core/frame.h"

/* The most pixels that fit in one transfer of spidev's default size. */
#define MAX_PIXELS 444
/* The most pixels that fit with the timing that suits both old and new parts. */
#define MAX_WELL_TIMED_PIXELS 321

struct pixel_settings {
	char device[64]; /* empty if there is no chain */
	int order;	 /* an index into pixel_orders */
	int pads;
	int per_pad;
	int brightness; /* per cent */
};

/* The colour orders that a chain may use, such as "grb". The list ends with NULL. */
extern const char *const pixel_orders[];
