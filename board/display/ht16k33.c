/* HT16K33 on i2c-dev, wired as on the common four-digit backpack. */
#include <errno.h>
#include <fcntl.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

#include "board/display/wires.h"

#define RAM_SIZE 16

enum {
	RAM = 0x00,
	OSCILLATOR_ON = 0x21,
	DISPLAY_ON = 0x81,
	DIMMING = 0xe0,
};

static int open_bus(struct display *display)
{
	const struct display_settings *settings = display->settings;
	char path[32];

	snprintf(path, sizeof(path), "/dev/i2c-%d", settings->bus);
	display->fd = open(path, O_RDWR | O_CLOEXEC);
	if (display->fd < 0)
		return device_fail(display->device,
				   "cannot open %s: %s; put dtparam=i2c_arm=on in config.txt, and "
				   "check [display] bus",
				   path, strerror(errno));
	if (ioctl(display->fd, I2C_SLAVE, (unsigned long)settings->address) < 0)
		return device_fail(display->device,
				   "a kernel driver is using address 0x%02x on %s; remove that "
				   "driver's overlay from config.txt",
				   (unsigned)settings->address, path);
	return 0;
}

/* Sends a command, with a block of data or none. Uses SMBus calls, which more adapters support. */
static bool send(struct display *display, uint8_t command, union i2c_smbus_data *block)
{
	struct i2c_smbus_ioctl_data transfer = {
		.read_write = I2C_SMBUS_WRITE,
		.command = command,
		.size = block ? I2C_SMBUS_I2C_BLOCK_DATA : I2C_SMBUS_BYTE,
		.data = block,
	};

	return ioctl(display->fd, I2C_SMBUS, &transfer) == 0;
}

static int show(struct display *display, const uint8_t *segments)
{
	/* The RAM address of each digit. Address 4 is the colon. */
	static const int places[] = { 0, 2, 6, 8 };
	const struct display_settings *settings = display->settings;
	union i2c_smbus_data ram = { .block = { RAM_SIZE } };

	for (int i = 0; i < settings->digits; i++)
		ram.block[1 + places[LENGTH(places) - settings->digits + i]] = segments[i];
	if (send(display, OSCILLATOR_ON, NULL) && send(display, RAM, &ram) &&
	    send(display, DIMMING | display_brightness(display, 15), NULL) &&
	    send(display, DISPLAY_ON, NULL))
		return 0;
	return device_fail(display->device,
			   "no HT16K33 answers at 0x%02x: %s; check SDA, SCL, power and [display] "
			   "address (i2cdetect -y %d shows it)",
			   (unsigned)settings->address, strerror(errno), settings->bus);
}

const struct display_type ht16k33_display = {
	.open = open_bus,
	.acknowledges = true,
	.show = show,
};
