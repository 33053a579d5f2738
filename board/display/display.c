#include <unistd.h>

#include "board/display/driver.h"
#include "board/gpio/request.h"
#include "board/runtime/clock.h"

/* Between the edges of a shift register: far more than a chip needs, to allow for long wires. */
#define SHIFT_STEP 1

extern const struct display_driver tm1637_driver, ht16k33_driver, max7219_driver, hc595_driver,
	segments_driver;

static const struct display_driver no_driver = { .name = "none",
						 .usual_digits = 4,
						 .most_digits = MAX_DIGITS };

const struct display_driver *const display_drivers[DISPLAY_DRIVER_COUNT] = {
	[DISPLAY_NONE] = &no_driver,	     [DISPLAY_TM1637] = &tm1637_driver,
	[DISPLAY_HT16K33] = &ht16k33_driver, [DISPLAY_MAX7219] = &max7219_driver,
	[DISPLAY_74HC595] = &hc595_driver,   [DISPLAY_SEGMENTS] = &segments_driver,
};

void display_set(struct display *display, int line, bool high)
{
	display->high = (display->high & ~BIT(line)) | (high ? BIT(line) : 0);
	if (!display->lost && gpio_set(display->line[line], high) < 0)
		display->lost = line_lost(display->device, &display->settings->pin[line]);
}

void display_pulse(struct display *display, int line)
{
	clock_spin(SHIFT_STEP);
	display_set(display, line, true);
	clock_spin(SHIFT_STEP);
	display_set(display, line, false);
}

void display_shift(struct display *display, unsigned bits, int count)
{
	while (count--) {
		display_set(display, DISPLAY_DATA, bits >> count & 1);
		display_pulse(display, DISPLAY_CLOCK);
	}
}

uint8_t display_brightness(const struct display *display, int top)
{
	return (uint8_t)((display->settings->brightness * top + 50) / 100);
}

static int display_open(struct device *device)
{
	const struct display_settings *settings = device->settings;
	const struct display_driver *driver = display_drivers[settings->driver];
	struct display *display = device->state;
	struct claimer claimer = { .device = device, .header = settings->header };

	display->device = device;
	display->settings = settings;
	display->high = driver->open_drain;
	display->fd = -1;
	for (int i = 0; i < DISPLAY_LINES; i++) {
		bool open_drain = driver->open_drain & BIT(i);
		struct pin pin = settings->pin[i];

		if (!pin.wired)
			continue;
		/* With a common anode, a segment lights when its own line is low. */
		pin.active_low ^= i >= DISPLAY_DIGIT1 && settings->common == COMMON_ANODE;
		display->line[i] = line_request(
			&claimer, &pin, open_drain ? GPIO_OPEN_DRAIN : GPIO_OUTPUT, open_drain);
		if (!display->line[i])
			return -1;
	}
	device_describe(device, "%s, %d digits", driver->name, settings->digits);
	return driver->open ? driver->open(display) : 0;
}

static int show(struct display *display, const struct digits *digits)
{
	int result = display_drivers[display->settings->driver]->show(display, digits->segments);

	display->shown = result == 0 && !display->lost;
	return display->shown ? 0 : -1;
}

static int display_serve(struct device *device, usec_t now)
{
	device->due = now + DEVICE_REWRITE;
	return show(device->state, device->value);
}

static void display_close(struct device *device)
{
	struct display *display = device->state;

	if (display->shown)
		show(display, &(struct digits){ 0 });
	for (int i = 0; i < DISPLAY_LINES; i++)
		gpio_release(display->line[i]);
	if (display->fd >= 0)
		close(display->fd);
}

const struct device_type display_device = {
	.name = "display",
	.settings_size = sizeof(struct display_settings),
	.value_size = sizeof(struct digits),
	.state_size = sizeof(struct display),
	.open = display_open,
	.serve = display_serve,
	.close = display_close,
};
