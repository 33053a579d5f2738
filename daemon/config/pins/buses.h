/* The header pins that a config uses without naming them: those of I2C, SPI and I2S. */
#pragma once

#include "board/gpio/header.h"
#include "daemon/config/config.h"

struct bus_pin {
	const char *role;  /* NULL if no bus has the pin */
	const void *cause; /* the field of the config that brings the bus into use */
};

struct buses {
	struct bus_pin gpio[HEADER_GPIOS];
	bool expander, amplifier;
};

void buses_find(const struct config *config, struct buses *buses);
