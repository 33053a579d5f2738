/* A WS2812 chain on spidev, as the pads' lamps: a device whose value is a struct lamp a pad. */
#pragma once

#include "core/frame.h"

/* As many as fit in the one transfer that spidev allows by default. */
#define MAX_PIXELS 444
/* As many as fit with the timing that suits every part. */
#define MAX_WELL_TIMED_PIXELS 321

struct pixel_settings {
	char device[64]; /* empty if there is no chain */
	int order;	 /* an index into pixel_orders */
	int pads;
	int per_pad;
	int brightness; /* per cent */
};

/* The orders in which a chain may want its colours, such as "grb". NULL follows the last. */
extern const char *const pixel_orders[];
