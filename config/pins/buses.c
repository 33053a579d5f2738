#include <fnmatch.h>
#include <string.h>

#include "config/pins/buses.h"
#include "config/pins/uses.h"

#define I2C1 "1-*|mcp230*|pcf857*|pca95*"
#define SPI0 "*spidev0.*|spi0.*|mcp23s*"
#define SPI1 "*spidev1.*|spi1.*"
/* The ALSA names of sound HATs whose codec is set up over I2C. "Zero" is the Codec Zero. */
#define I2C_CARDS                                                                                  \
	"*iqaudio*|*digiamp*|*[:=]rpidac*|*[:=]zero?(,*)|*wm8960*|*seeed?mic*|*justboom*|*"        \
	"bossdac*|*audioinjector*"
#define I2S I2C_CARDS "|*sndrpi*|*hifiberry*|*max98357*|*googlevoi*|*i2s*|*rpi*dac*"

/* A pin is reserved if a device of a kind in `users` has a name that matches one of `patterns`. */
static const struct {
	int gpio;
	const char *role;
	int users;
	const char *patterns;
} bus_pins[] = {
	{ 0, "I2C 0 SDA", BUS_DISPLAY | BUS_CHIP, "0-*" },
	{ 1, "I2C 0 SCL", BUS_DISPLAY | BUS_CHIP, "0-*" },
	{ 2, "I2C 1 SDA", BUS_DISPLAY | BUS_CHIP, I2C1 },
	{ 3, "I2C 1 SCL", BUS_DISPLAY | BUS_CHIP, I2C1 },
	{ 2, "I2C 1 SDA", BUS_CARD, I2C_CARDS },
	{ 3, "I2C 1 SCL", BUS_CARD, I2C_CARDS },
	{ 7, "SPI 0 CE1", BUS_PIXELS | BUS_CHIP, SPI0 },
	{ 8, "SPI 0 CE0", BUS_PIXELS | BUS_CHIP, SPI0 },
	{ 9, "SPI 0 MISO", BUS_PIXELS | BUS_CHIP, SPI0 },
	{ 10, "SPI 0 MOSI", BUS_CHIP, SPI0 },
	{ 10, "SPI 0 MOSI: pixels DIN", BUS_PIXELS, SPI0 },
	{ 11, "SPI 0 SCLK", BUS_PIXELS | BUS_CHIP, SPI0 },
	{ 18, "SPI 1 CE0", BUS_PIXELS | BUS_CHIP, SPI1 },
	{ 19, "SPI 1 MISO", BUS_PIXELS | BUS_CHIP, SPI1 },
	{ 20, "SPI 1 MOSI", BUS_CHIP, SPI1 },
	{ 20, "SPI 1 MOSI: pixels DIN", BUS_PIXELS, SPI1 },
	{ 21, "SPI 1 SCLK", BUS_PIXELS | BUS_CHIP, SPI1 },
	{ 18, "I2S BCLK", BUS_CARD, I2S },
	{ 19, "I2S LRCLK", BUS_CARD, I2S },
	{ 20, "I2S in", BUS_CARD, I2S },
	{ 21, "I2S out: amplifier DIN", BUS_CARD, I2S },
	{ 4, "the amplifier's SD", BUS_CARD, "*max98357*" },
	{ 16, "the amplifier's SD", BUS_CARD, "*googlevoi*" },
	{ 6, "the sound HAT's mute", BUS_CARD, "*bossdac*" },
};

void buses_list_users(const struct config *config, bus_visitor *visit, void *context)
{
	const struct board_settings *board = &config->board;
	char bus[16];

	FOR_EACH_PIN(use, config) {
		if (use.pin->chip[0])
			visit(context, BUS_CHIP, use.pin->chip, use.pin);
	}
	snprintf(bus, sizeof(bus), "%d-", board->display.bus);
	if (board->display.driver == DISPLAY_HT16K33)
		visit(context, BUS_DISPLAY, bus, &board->display.driver);
	if (board->pixels.device[0])
		visit(context, BUS_PIXELS, board->pixels.device, board->pixels.device);
	if (board->sound.device[0])
		visit(context, BUS_CARD, board->sound.device, board->sound.device);
}

static void reserve_pins(void *context, enum bus_user user, const char *name, const void *cause)
{
	struct buses *buses = context;

	for (int i = 0; i < LENGTH(bus_pins); i++) {
		char any[sizeof("@(" I2S ")")];

		snprintf(any, sizeof(any), "@(%s)", bus_pins[i].patterns);
		if ((bus_pins[i].users & user) &&
		    fnmatch(any, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
			buses->gpio[bus_pins[i].gpio] = (struct bus_pin){ bus_pins[i].role, cause };
			buses->expander |= user == BUS_CHIP;
			buses->amplifier |= user == BUS_CARD;
		}
	}
}

void buses_find(const struct config *config, struct buses *buses)
{
	memset(buses, 0, sizeof(*buses));
	buses_list_users(config, reserve_pins, buses);
}
