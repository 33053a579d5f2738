/* The header pins that a config uses without naming them: those of I2C, SPI and I2S. */
#pragma once

#include "board/settings/header.h"
#include "config/config.h"

enum bus_user {
	BUS_DISPLAY = BIT(0), /* its name is "N-", where N is the number of its I2C bus */
	BUS_CHIP = BIT(1),
	BUS_PIXELS = BIT(2),
	BUS_CARD = BIT(3),
};

struct bus_pin {
	const char *role;  /* NULL if no bus uses the pin */
	const void *cause; /* the config field that makes this bus necessary */
};

struct buses {
	struct bus_pin gpio[HEADER_GPIOS];
	bool expander, amplifier;
};

/* Fills `buses` with the header pins that the buses of this config need. */
void buses_find(const struct config *config, struct buses *buses);

typedef void bus_visitor(void *context, enum bus_user user, const char *name, const void *cause);
/* Calls `visit` for each configured device that may be on a bus. */
void buses_list_users(const struct config *config, bus_visitor *visit, void *context);
