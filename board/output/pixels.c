/*
 * Four SPI bits at 3.2 MHz make one bit of a pixel, with a timing that suits old and new parts:
 *            __                      ________
 *     0 is _|  |________     1 is  _|        |__     in steps of 312 ns
 *
 * A frame is sent as one transfer, so that it has no gaps. The line is low for 300 us before the
 * frame, because it may idle high, and for 300 us after it, to latch the frame. A chain that is too
 * long for this uses three SPI bits at 2.4 MHz, and shortens the first low period if it must.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "board/driver.h"

#define PIXEL_HERTZ 800000
#define LATCH_BYTES(width) ((size_t)(width)*30)
#define TRANSFER_LIMIT 4096

struct chain {
	int fd;
	bool shown;
};

/* Returns the SPI bits for each pixel bit. That is also the SPI bytes for each 8-bit colour. */
static int symbol_width(const struct pixel_settings *settings)
{
	return settings->pads * settings->per_pad > MAX_WELL_TIMED_PIXELS ? 3 : 4;
}

static uint8_t *encode_pixel(const struct pixel_settings *settings, const struct lamp *lamp,
			     uint8_t *out)
{
	int width = symbol_width(settings);
	uint32_t zero = BIT(width - 1), one = BIT(width) - 2;

	for (const char *name = pixel_orders[settings->order]; *name; name++) {
		int value = *name == 'r' ? lamp->color.red
					 : (*name == 'g' ? lamp->color.green : lamp->color.blue);
		uint32_t bits = 0;

		value = value * lamp->level * settings->brightness / (LEVEL_FULL * 100);
		for (int bit = 7; bit >= 0; bit--)
			bits = bits << width | (value >> bit & 1 ? one : zero);
		for (int shift = 8 * (width - 1); shift >= 0; shift -= 8)
			*out++ = (uint8_t)(bits >> shift);
	}
	return out;
}

static bool show(struct device *device, const struct lamp *lamps)
{
	const struct pixel_settings *settings = device->settings;
	struct chain *chain = device->state;
	int count = settings->pads * settings->per_pad, width = symbol_width(settings);
	size_t latch = LATCH_BYTES(width), frame_and_latch = (size_t)(3 * width * count) + latch;
	uint8_t bytes[TRANSFER_LIMIT] = { 0 };
	uint8_t *end = bytes + MIN(latch, sizeof(bytes) - frame_and_latch);

	for (int pixel = 0; pixel < count; pixel++)
		end = encode_pixel(settings, &lamps[pixel / settings->per_pad], end);
	end += latch;
	chain->shown = write(chain->fd, bytes, (size_t)(end - bytes)) == end - bytes;
	return chain->shown;
}

static int pixels_open(struct device *device)
{
	const struct pixel_settings *settings = device->settings;
	struct chain *chain = device->state;
	uint32_t hertz = (uint32_t)symbol_width(settings) * PIXEL_HERTZ;

	device->health.unchecked = true;
	chain->fd = open(settings->device, O_RDWR | O_NOCTTY | O_CLOEXEC);
	/* Only a spidev accepts these ioctls, so a wrong path is never written to. */
	if (chain->fd < 0 || ioctl(chain->fd, SPI_IOC_WR_MODE, &(uint8_t){ SPI_MODE_0 }) < 0 ||
	    ioctl(chain->fd, SPI_IOC_WR_BITS_PER_WORD, &(uint8_t){ 8 }) < 0 ||
	    ioctl(chain->fd, SPI_IOC_WR_MAX_SPEED_HZ, &hertz) < 0)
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
		.if_hung = "the pixels' SPI bus has stopped answering; "
			   "switch the cabinet off and on",
	},
	.kind = DRIVER_DISPLAY,
	.plan = plan,
	.render = render,
};
