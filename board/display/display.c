#include "board/claim.h"
#include "board/display/driver.h"

#define REWRITE SECONDS(4)

extern const struct display_driver tm1637_driver;

static const struct display_driver no_driver = { .name = "none",
						 .usual_digits = 4,
						 .most_digits = MAX_DIGITS };

const struct display_driver *const display_drivers[DISPLAY_DRIVER_COUNT] = {
	[DISPLAY_NONE] = &no_driver,
	[DISPLAY_TM1637] = &tm1637_driver,
};

void display_set(struct display *display, int line, bool high)
{
	if (display->lost || high == !!(display->high & BIT(line)))
		return;
	display->high ^= BIT(line);
	if (gpio_set(display->line[line], high) < 0)
		display->lost = claim_lost(display->device, &display->settings->pin[line]);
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
	for (int i = 0; i < DISPLAY_LINES; i++) {
		bool open_drain = driver->open_drain & BIT(i);

		if (!settings->pin[i].wired)
			continue;
		display->line[i] =
			claim_line(&claimer, &settings->pin[i],
				   open_drain ? GPIO_OPEN_DRAIN : GPIO_OUTPUT, open_drain);
		if (!display->line[i])
			return -1;
	}
	device_describe(device, "%s, %d digits", driver->name, settings->digits);
	return 0;
}

static int show(struct display *display, const struct digits *digits)
{
	int result = display_drivers[display->settings->driver]->show(display, digits->segments);

	display->shown = result == 0 && !display->lost;
	return display->shown ? 0 : -1;
}

static int display_serve(struct device *device, usec_t now)
{
	device->due = now + REWRITE;
	return show(device->state, device->value);
}

static void display_close(struct device *device)
{
	struct display *display = device->state;

	if (display->shown)
		show(display, &(struct digits){ 0 });
	for (int i = 0; i < DISPLAY_LINES; i++)
		gpio_release(display->line[i]);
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
