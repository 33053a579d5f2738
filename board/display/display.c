#include <string.h>
#include <unistd.h>

#include "board/display/wires.h"
#include "board/driver.h"

/* A missing display is found within 5 s, and a scrambled one is repaired as often. */
#define CHECK_INTERVAL MS(4500)
/* A driver with a cheaper check is rewritten only this often. A TM1637 frame is 160 wake-ups. */
#define REWRITE_INTERVAL SECONDS(60)
/*
 * A one-digit display shows two characters in turn: the first (0), a blank (-1), the second (1) and
 * a longer blank. The pattern lasts one second, as long as scrolling text shows each pair.
 */
#define PATTERN_STEP MS(100)
static const int pattern[] = { 0, 0, 0, -1, 1, 1, 1, -1, -1, -1 };

extern const struct display_type tm1637_display, ht16k33_display, max7219_display, hc595_display,
	segments_display;

static const struct display_type *const display_types[DISPLAY_DRIVER_COUNT] = {
	[DISPLAY_TM1637] = &tm1637_display,	[DISPLAY_HT16K33] = &ht16k33_display,
	[DISPLAY_MAX7219] = &max7219_display,	[DISPLAY_74HC595] = &hc595_display,
	[DISPLAY_SEGMENTS] = &segments_display,
};

static bool lines_missing(struct display *display)
{
	return lines_explain(display->line, DISPLAY_LINES, display->device->health.text,
			     HEALTH_TEXT_SIZE);
}

static int display_open(struct device *device)
{
	const struct display_settings *settings = device->settings;
	const struct display_type *driver = display_types[settings->driver];
	struct display *display = device->state;
	struct chip_finder finder = { .header = settings->header };

	display->device = device;
	display->settings = settings;
	display->high = driver->open_drain;
	display->fd = -1;
	for (int i = 0; i < DISPLAY_LINES; i++) {
		bool open_drain = driver->open_drain & BIT(i);

		if (!settings->pin[i].wired)
			continue;
		display->line[i].pin = &settings->pin[i];
		line_request(&display->line[i], &finder, open_drain ? GPIO_OPEN_DRAIN : GPIO_OUTPUT,
			     open_drain);
	}
	if (lines_missing(display))
		return -1;
	device->health.unchecked = !driver->acknowledges;
	device_describe(device, "%s, %d digits", display_models[settings->driver].name,
			settings->digits);
	return driver->open ? driver->open(display) : 0;
}

static int note_result(struct display *display, int result)
{
	display->shown = !lines_missing(display) && result == 0;
	return display->shown ? 0 : -1;
}

static int show(struct display *display, const struct digits *digits)
{
	display->written = *digits;
	return note_result(
		display, display_types[display->settings->driver]->show(display, digits->segments));
}

static int show_alternating(struct device *device, usec_t now)
{
	struct display *display = device->state;
	const uint8_t *pair = ((const struct digits *)device->value)->segments;
	int64_t step;
	int which;

	if (memcmp(pair, display->pair, sizeof(display->pair)) != 0) {
		memcpy(display->pair, pair, sizeof(display->pair));
		display->pair_since = now;
	}
	step = (now - display->pair_since) / PATTERN_STEP;
	which = pattern[step % LENGTH(pattern)];
	while (pattern[step % LENGTH(pattern)] == which)
		step++;
	device->due = display->pair_since + step * PATTERN_STEP;
	return show(display, &(struct digits){ { which < 0 ? 0 : pair[which] } });
}

static int display_serve(struct device *device, usec_t now)
{
	struct display *display = device->state;
	const struct digits *digits = device->value;
	const struct display_type *driver = display_types[display->settings->driver];

	if (display->settings->digits == 1 && digits->segments[1])
		return show_alternating(device, now);
	memset(display->pair, 0, sizeof(display->pair));
	device->due = now + CHECK_INTERVAL;
	if (driver->check && display->shown && now < display->written_at + REWRITE_INTERVAL &&
	    memcmp(digits, &display->written, sizeof(*digits)) == 0)
		return note_result(display, driver->check(display));
	display->written_at = now;
	return show(display, digits);
}

static void display_close(struct device *device)
{
	struct display *display = device->state;

	if (display->shown)
		show(display, &(struct digits){ 0 });
	for (int i = 0; i < DISPLAY_LINES; i++)
		line_release(&display->line[i]);
	if (display->fd >= 0)
		close(display->fd);
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	struct display_settings *settings = plan->settings;

	if (board->display.driver == DISPLAY_NONE)
		return false;
	memcpy(settings, &board->display, sizeof(*settings));
	memcpy(settings->header, board->header, sizeof(settings->header));
	/* With a common anode, a segment lights when its own line is low. */
	for (int i = DISPLAY_DIGIT1; i < DISPLAY_LINES; i++)
		settings->pin[i].active_low ^= settings->common == COMMON_ANODE;
	/* Pull up: with no display attached, a pull-down would look like an acknowledgement. */
	FOR_EACH_BIT(i, display_types[settings->driver]->open_drain) {
		if (settings->pin[i].pull == PULL_DEFAULT)
			settings->pin[i].pull = PULL_UP;
	}
	return true;
}

/* Renders for a one-digit display. A text that needs only one character is not alternated. */
static void render_single_digit(const struct frame *frame, uint8_t *segments)
{
	const char *text = frame->digits;

	frame_segments(frame, segments, 2);
	if (frame->all_segments || !segments[0] || (text[0] == '-' && text[1] == '-') ||
	    (text[0] == '0' && frame->is_number)) {
		segments[0] = segments[1];
		segments[1] = 0;
	}
}

static void render(const void *own, const struct frame *frame, void *value)
{
	const struct display_settings *settings = own;
	const struct digit_order *order = &settings->order;
	uint8_t *segments = ((struct digits *)value)->segments, in_reading_order[MAX_DIGITS];

	if (settings->digits == 1) {
		render_single_digit(frame, segments);
		return;
	}
	frame_segments(frame, in_reading_order, settings->digits);
	for (int i = 0; i < settings->digits; i++) {
		int place = order->places.count ? order->places.item[i] - 1 : i;

		segments[order->reversed ? settings->digits - 1 - i : place] = in_reading_order[i];
	}
}

const struct driver display_driver = {
	.device = {
		.name = "display",
		.settings_size = sizeof(struct display_settings),
		.value_size = sizeof(struct digits),
		.state_size = sizeof(struct display),
		.open = display_open,
		.serve = display_serve,
		.close = display_close,
		.if_hung = "the display's bus has stopped answering; check its wiring",
	},
	.kind = DRIVER_DISPLAY,
	.plan = plan,
	.render = render,
};
