/*
 * Three SPI bits at 2.4 MHz make one bit of a pixel:
 *            __                  _____
 *     0 is _|  |_____    1 is  _|     |__     in steps of 417 ns
 *
 * The frame and the 300 us of low that latch it go in one transfer, which has no gaps.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "board/driver.h"

#define SPI_HERTZ 2400000
#define PIXEL_BYTES 9
#define LEAD_BYTES 1 /* the line may idle high before a transfer */
#define LATCH_BYTES 90

struct chain {
	int fd;
	bool shown;
};

const char *const pixel_orders[] = { "grb", "rgb", "brg", "rbg", "gbr", "bgr", NULL };

static uint8_t *encode_pixel(const struct pixel_settings *settings, const struct lamp *lamp,
			     uint8_t *out)
{
	for (const char *name = pixel_orders[settings->order]; *name; name++) {
		int value = *name == 'r' ? lamp->color.red
					 : (*name == 'g' ? lamp->color.green : lamp->color.blue);
		uint32_t bits = 0;

		value = value * lamp->level * settings->brightness / (LEVEL_FULL * 100);
		for (int bit = 7; bit >= 0; bit--)
			bits = bits << 3 | (value >> bit & 1 ? 6 : 4);
		for (int shift = 16; shift >= 0; shift -= 8)
			*out++ = (uint8_t)(bits >> shift);
	}
	return out;
}

static bool show(struct device *device, const struct lamp *lamps)
{
	const struct pixel_settings *settings = device->settings;
	struct chain *chain = device->state;
	uint8_t bytes[LEAD_BYTES + MAX_PIXELS * PIXEL_BYTES + LATCH_BYTES] = { 0 };
	uint8_t *end = bytes + LEAD_BYTES;

	for (int pixel = 0; pixel < settings->pads * settings->per_pad; pixel++)
		end = encode_pixel(settings, &lamps[pixel / settings->per_pad], end);
	end += LATCH_BYTES;
	chain->shown = write(chain->fd, bytes, (size_t)(end - bytes)) == end - bytes;
	return chain->shown;
}

static int pixels_open(struct device *device)
{
	const struct pixel_settings *settings = device->settings;
	struct chain *chain = device->state;

	chain->fd = open(settings->device, O_RDWR | O_NOCTTY | O_CLOEXEC);
	/* Only a spidev takes these, so no other file is ever written to. */
	if (chain->fd < 0 || ioctl(chain->fd, SPI_IOC_WR_MODE, &(uint8_t){ SPI_MODE_0 }) < 0 ||
	    ioctl(chain->fd, SPI_IOC_WR_BITS_PER_WORD, &(uint8_t){ 8 }) < 0 ||
	    ioctl(chain->fd, SPI_IOC_WR_MAX_SPEED_HZ, &(uint32_t){ SPI_HERTZ }) < 0)
		return device_fail(device,
				   "cannot use %s for the pixels: %s; put dtparam=spi=on in "
				   "config.txt, and check [pixels] device",
				   settings->device, strerror(errno));
	device_describe(device, "%d on %s", settings->pads * settings->per_pad, settings->device);
	return 0;
}

static int pixels_serve(struct device *device, usec_t now)
{
	device->due = now + DEVICE_CHECK;
	if (show(device, device->value))
		return 0;
	return device_fail(device, "cannot write to the pixels: %s; check [pixels] device",
			   strerror(errno));
}

static void pixels_close(struct device *device)
{
	struct chain *chain = device->state;

	if (chain->shown)
		show(device, (struct lamp[MAX_PADS]){ 0 });
	if (chain->fd >= 0)
		close(chain->fd);
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	memcpy(plan->settings, &board->pixels, sizeof(board->pixels));
	plan->parts.outputs = FIRST_BITS(board->pixels.pads);
	return board->pixels.device[0];
}

static void render(const void *settings, const struct frame *frame, void *value)
{
	memcpy(value, frame->lamp, sizeof(frame->lamp));
}

const struct driver pixels_driver = {
	.device = {
		.name = "pixels",
		.settings_size = sizeof(struct pixel_settings),
		.value_size = sizeof(struct lamp[MAX_PADS]),
		.state_size = sizeof(struct chain),
		.open = pixels_open,
		.serve = pixels_serve,
		.close = pixels_close,
	},
	.kind = DRIVER_DISPLAY,
	.plan = plan,
	.render = render,
};
