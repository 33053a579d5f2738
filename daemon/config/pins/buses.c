#include <fnmatch.h>
#include <string.h>

#include "daemon/config/pins/buses.h"
#include "daemon/config/pins/uses.h"

enum user {
	DISPLAY_BUS = BIT(0), /* matched as "N-", like the start of an I2C device's name */
	CHIP = BIT(1),
	PIXELS = BIT(2),
	CARD = BIT(3),
};

#define I2C1 "1-*|mcp230*|pcf857*|pca95*"
#define SPI0 "*spidev0.*|spi0.*|mcp23s*"
#define SPI1 "*spidev1.*|spi1.*"
#define I2S "*sndrpi*|*hifiberry*|*iqaudio*|*max98357*|*googlevoi*|*i2s*|*rpi*dac*|*digiamp*"

/* A pin is taken if one of its users has a name that fits one of its patterns. */
static const struct {
	int gpio;
	const char *role;
	int users;
	const char *patterns;
} bus_pins[] = {
	{ 0, "I2C 0 SDA", DISPLAY_BUS | CHIP, "0-*" },
	{ 1, "I2C 0 SCL", DISPLAY_BUS | CHIP, "0-*" },
	{ 2, "I2C 1 SDA", DISPLAY_BUS | CHIP, I2C1 },
	{ 3, "I2C 1 SCL", DISPLAY_BUS | CHIP, I2C1 },
	{ 7, "SPI 0 CE1", PIXELS | CHIP, SPI0 },
	{ 8, "SPI 0 CE0", PIXELS | CHIP, SPI0 },
	{ 9, "SPI 0 MISO", PIXELS | CHIP, SPI0 },
	{ 10, "SPI 0 MOSI", CHIP, SPI0 },
	{ 10, "SPI 0 MOSI: pixels DIN", PIXELS, SPI0 },
	{ 11, "SPI 0 SCLK", PIXELS | CHIP, SPI0 },
	{ 18, "SPI 1 CE0", PIXELS | CHIP, SPI1 },
	{ 19, "SPI 1 MISO", PIXELS | CHIP, SPI1 },
	{ 20, "SPI 1 MOSI", CHIP, SPI1 },
	{ 20, "SPI 1 MOSI: pixels DIN", PIXELS, SPI1 },
	{ 21, "SPI 1 SCLK", PIXELS | CHIP, SPI1 },
	{ 18, "I2S BCLK", CARD, I2S },
	{ 19, "I2S LRCLK", CARD, I2S },
	{ 20, "I2S in", CARD, I2S },
	{ 21, "I2S out: amplifier DIN", CARD, I2S },
	{ 4, "the amplifier's SD", CARD, "*max98357*" },
	{ 16, "the amplifier's SD", CARD, "*googlevoi*" },
};

/* Returns whether it takes any pin. */
static bool take(struct buses *buses, enum user user, const char *name, const void *cause)
{
	bool taken = false;

	for (int i = 0; i < LENGTH(bus_pins); i++) {
		char any[128];

		snprintf(any, sizeof(any), "@(%s)", bus_pins[i].patterns);
		if ((bus_pins[i].users & user) &&
		    fnmatch(any, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
			buses->gpio[bus_pins[i].gpio] = (struct bus_pin){ bus_pins[i].role, cause };
			taken = true;
		}
	}
	return taken;
}

void buses_find(const struct config *config, struct buses *buses)
{
	const struct board_settings *board = &config->board;
	char bus[16];

	memset(buses, 0, sizeof(*buses));
	FOR_EACH_PIN(use, config) {
		if (use.pin->chip[0])
			buses->expander |= take(buses, CHIP, use.pin->chip, use.pin);
	}
	snprintf(bus, sizeof(bus), "%d-", board->display.bus);
	if (board->display.driver == DISPLAY_HT16K33)
		take(buses, DISPLAY_BUS, bus, &board->display.driver);
	if (board->pixels.device[0])
		take(buses, PIXELS, board->pixels.device, board->pixels.device);
	if (board->sound.device[0])
		buses->amplifier = take(buses, CARD, board->sound.device, board->sound.device);
}
